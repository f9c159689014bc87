// Built from element/ by 'npm run build'.
function M(i,e,t){if(matchMedia("(prefers-reduced-motion: reduce)").matches)return;let n=l=>e.findLast(p=>p.type===l),o=l=>i.drawn(`[data-position="${l}"]`),[s,a,r]=[i.drawn("[data-hand]"),n("placed"),n("rotated")],d=n("revealed")??n("chosen");if(a&&t&&s){t.removeAttribute("data-hand"),s.after(t);let l=t.animate({translate:["0",b(t,o(a.position))]},140);l.onfinish=()=>t.remove()}if(r?.steps)for(let l of i.root.querySelectorAll("[data-position], [data-label]"))K(l,o(0),r.steps);else if(d&&s){let l=[b(s,o(d.position)),"0"];s.animate({translate:l},{duration:140,delay:a?100:0,fill:"backwards"})}n("misplaced")&&s?.animate({translate:["0","-8px","8px","-5px","0"]},300)}function f(i){for(let e of i.root.getAnimations())e.finish()}function K(i,e,t){let[n,o]=[b(i,e,","),b(e,i,",")],s=a=>`translate(${n}) rotate(${a}deg) translate(${o}) rotate(${-a}deg)`;i.animate({transform:[s(-30*t),s(0)]},{duration:900,easing:"ease-in-out"})}function b(i,e,t=" "){let[n,o]=[i.getBBox(),e.getBBox()];return[o.x-n.x+(o.width-n.width)/2,o.y-n.y+(o.height-n.height)/2].map(a=>`${a}px`).join(t)}var L=`<div id="root">
  <div id="stage"><div id="board" role="group">
    <div id="drawing" aria-hidden="true"></div>
    <div id="piles" hidden></div><div id="hand" hidden></div>
    <div id="turned" aria-hidden="true" data-words="web.turned" hidden></div>
    <div id="paused" data-words="label.paused" hidden></div>
  </div></div>
  <div id="panel">
    <p id="rules"></p>
    <div id="words" tabindex="0"><p id="prompt"></p><p id="trouble" role="alert"></p><p id="news"></p></div>
    <p id="spoken" class="spoken" role="status"></p>
    <div class="buttons" hidden>
      <button id="main" class="main"></button>
      <button id="hint" data-words="button.hint"></button>
      <button id="why" data-words="button.why" hidden></button>
      <button id="undo" data-words="button.undo"></button>
      <button id="redo" data-words="button.redo"></button>
      <button id="restart" data-words="button.restart"></button>
      <button id="give_up" data-words="button.resign"></button>
      <button id="seed" data-words="button.seed" hidden></button>
      <button id="new" data-words="button.new_game"></button>
      <button id="help" data-words="button.help"></button>
    </div>
  </div>
  <dialog id="new-dialog" aria-labelledby="new-title"><form method="dialog">
    <h2 id="new-title" data-words="button.new_game"></h2>
    <label><span data-words="option.level"></span><select name="level"></select></label>
    <label><span data-words="option.variant"></span><select name="variant"></select></label>
    <label><input type="checkbox" name="practice"><span data-words="web.practice"></span></label>
    <label><input type="checkbox" name="winnable"><span data-words="web.winnable"></span></label>
    <label><span data-words="option.seed"></span><input name="seed" maxlength="256" autocomplete="off"></label>
    <div class="row">
      <button value="deal" class="main" data-words="button.deal"></button>
      <button value="daily" data-words="button.daily"></button>
      <button value="" data-words="button.back"></button>
    </div>
    <h2 id="earlier-title" data-words="button.earlier"></h2>
    <div id="earlier"></div>
  </form></dialog>
  <dialog id="help-dialog" aria-labelledby="help-title"><form method="dialog">
    <h2 id="help-title" data-words="button.help" tabindex="-1" autofocus></h2>
    <div id="help-text"></div>
    <button class="main" data-words="button.back"></button>
  </form></dialog>
</div>
`;var T=`:host { display: block; container-type: size; height: min(100dvh, 44rem); }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
#root, dialog { background: var(--table, #0f3d2e); color: var(--text, #f4f1e6); font: 1rem/1.3 system-ui, sans-serif; }
#root { display: grid; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); height: 100%; }
#stage { display: grid; place-items: center; container-type: size; }
#board { position: relative; width: min(100cqw, 100cqh * 640 / 712); aspect-ratio: 640 / 712; container-type: size; user-select: none; -webkit-user-select: none; }
svg { display: block; width: 100%; height: 100%; }
[data-position], [data-label], [data-hand] { transform-box: fill-box; transform-origin: center; }
.pile, #hand { position: absolute; min-height: 0; padding: 0; border: 0; background: none; border-radius: 12%; }
#hand { cursor: grab; touch-action: none; }
.pile.hint { outline: 1cqw dashed var(--text); outline-offset: 0.3cqw; }
.pile.wrong { outline: 1cqw solid #ff7b6e; }
#paused { position: absolute; inset: 0; display: grid; place-items: center; color: var(--accent); font: bold 10cqw Georgia, serif; }
#turned { position: absolute; left: 50%; top: 66%; translate: -50%; padding: 0.6cqw 2.5cqw; white-space: nowrap; border-radius: 3cqw; background: var(--accent); color: var(--black); font: bold 3.6cqw Georgia, serif; pointer-events: none; }
#board:has(#turned:not([hidden])) [data-label] text { stroke: var(--accent); stroke-width: 22px; stroke-linejoin: round; paint-order: stroke; fill: var(--black); }
#panel { display: grid; gap: 0.25rem; width: min(100%, 36rem); margin: 0 auto; padding: 0 0.5rem 0.5rem; text-align: center; }
p { margin: 0; overflow-wrap: anywhere; }
#rules { font-size: 0.85em; }
#words { height: 4.2em; overflow-y: auto; font-size: min(1em, 4cqw); }
#prompt { font-weight: 600; }
#news, h2 { color: var(--accent); }
#news.bad, #trouble { color: #ffb3ab; }
#trouble:not(:empty) ~ #news { display: none; }
.buttons { display: grid; grid-template-columns: repeat(4, 1fr); gap: 0.3rem; font-size: min(1em, 3.8cqw); }
button, select, input { min-width: 0; min-height: 2.4rem; padding: 0 0.3rem; border: 1px solid color-mix(in srgb, currentColor 60%, transparent); border-radius: 0.5rem; background: var(--dial, #17573f); color: inherit; font: inherit; touch-action: manipulation; }
button { cursor: pointer; }
::placeholder { color: inherit; opacity: 0.75; }
.buttons [aria-disabled="true"] { opacity: 0.45; }
[aria-disabled="true"] { cursor: default; }
.main { background: var(--accent); color: var(--black); font-weight: 600; }
:focus-visible { outline: 3px solid var(--text, #f4f1e6); outline-offset: 1px; }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
dialog { width: min(30rem, 94vw); max-width: none; padding: 1rem; border: 2px solid var(--accent); border-radius: 1rem; }
dialog::backdrop { background: #000a; }
dialog form, #help-text, #earlier { display: grid; gap: 0.5rem; }
h2 { margin: 0; font: bold 1.3rem Georgia, serif; }
label { display: grid; grid-template-columns: 5.5rem 1fr; align-items: center; gap: 0.5rem; }
label:has([type="checkbox"]) { grid-template-columns: auto 1fr; }
[type="checkbox"] { width: 1.5rem; min-height: 1.5rem; margin: 0; accent-color: var(--accent); }
.row { display: flex; gap: 0.4rem; }
.row > * { flex: auto; }
@container (min-aspect-ratio: 1.15) {
  #root { grid-template: minmax(0, 1fr) / minmax(0, 90cqh) clamp(13rem, 42cqw, 20rem); justify-content: center; }
  #panel { align-content: center; gap: min(0.8rem, 1.5cqh); padding: 0.5rem; }
  #words { height: clamp(4em, 100cqh - 14.5rem, 12em); font-size: min(1.15em, 4cqh); }
  .buttons { grid-template-columns: 1fr 1fr; }
}
`;var w=class{constructor(e){this.root=e;let t=new CSSStyleSheet;t.replaceSync(T),e.adoptedStyleSheets=[t],e.innerHTML=L}root;piles=[];get(e){return this.root.getElementById(e)}drawn(e){return this.get("drawing").querySelector(e)}focus(e){for(let[t,n]of this.piles.entries())n.tabIndex=t===e?0:-1;this.piles[e]?.focus({preventScroll:!0})}};function m(i,e,t){return Object.assign(document.createElement(i),{textContent:e},t)}function _(i){return i.get("new-dialog").firstElementChild}function C(i,{words:e,variants:t}){let{level:n,variant:o,seed:s}=_(i),a=[1,2,3].map(r=>new Option(`${r}: ${e[`help.level.${r}`]}`,`${r}`));n.replaceChildren(...a),o.replaceChildren(...Object.entries(t).map(([r,d])=>new Option(d,r))),s.placeholder=e["option.any_seed"]}function O(i){return i.returnValue="",i.showModal(),new Promise(e=>{i.onclose=()=>e(i.returnValue)})}async function j(i){await O(i.get("help-dialog"))}async function R(i,e,t={level:1,variant:"classic",practice:!1,winnable:!1}){let{level:n,variant:o,practice:s,winnable:a,seed:r}=_(i);[n.value,o.value,r.value]=[t.level,t.variant,""],[s.checked,a.checked]=[t.practice,t.winnable];let d=e.map(({id:c,summary:u})=>m("button",u,{value:`:${c}`}));i.get("earlier").replaceChildren(...d),i.get("earlier-title").hidden=!d.length;let l=await O(i.get("new-dialog"));return l.startsWith(":")?{type:"resume",game:l.slice(1)}:l?{type:"deal",options:{level:Number(n.value),variant:o.value,practice:s.checked,winnable:a.checked},seed:r.value.trim()||null,daily:l==="daily"}:void 0}var k=500,A="c1234567890-=",q=new Map(Object.entries({h:"hint",u:"undo",r:"redo",p:"pause"})),J=["hint","undo","redo","restart","give_up","seed","why","new","help"],v=class{constructor(e,t){this.parts=e;this.meant=t;for(let n of J)e.get(n).addEventListener("click",()=>t.press(n));e.get("main").addEventListener("click",n=>this.main(n)),e.get("piles").addEventListener("click",n=>{this.pick(e.piles.indexOf(n.target),n.detail>1)}),e.get("hand").addEventListener("pointerdown",n=>this.drag(n)),e.get("panel").addEventListener("click",()=>{this.lastPick.position=-1}),e.get("root").addEventListener("keydown",n=>this.key(n))}parts;meant;lastPick={position:-1,at:0};lastMain=-k;main(e){let t=e.detail===0,n=t?e.timeStamp-this.lastMain<k:e.detail>1;t&&(this.lastMain=e.timeStamp),n||this.meant.press("main")}pick(e,t=!1){let n=this.lastPick;this.lastPick={position:e,at:performance.now()};let o=n.position===e&&this.lastPick.at-n.at<=k;this.meant.pick(e,t||o)}key(e){let t=e.target;if(t.closest("dialog")||e.ctrlKey||e.metaKey||e.altKey)return;let n=e.key.length===1?e.key.toLowerCase():e.key,o=Number(t.dataset.pile)||12,s={ArrowRight:o%12+1,ArrowLeft:o-1||12,ArrowUp:12,ArrowDown:0},a=new Map(Object.entries(s)).get(n);if(a!==void 0)this.parts.focus(a);else if(e.repeat&&n!=="Tab")e.preventDefault();else if(A.includes(n))this.pick(A.indexOf(n));else if(q.has(n))this.meant.press(String(q.get(n)));else return;e.preventDefault()}drag(e){let{parts:t}=this,n=t.get("hand"),o=640/t.get("board").clientWidth,s=new AbortController,a=d=>t.drawn("[data-hand]")?.style.setProperty("translate",d),r=d=>{let[l,p]=[d.clientX-e.clientX,d.clientY-e.clientY];if(d.type==="pointermove")return a(`${l*o}px ${p*o}px`);s.abort(),a("0");let c=t.root.elementsFromPoint(d.clientX,d.clientY),u=t.piles.findIndex(x=>c.includes(x));d.type==="pointerup"&&u>=0&&this.pick(u)};f(t),n.setPointerCapture(e.pointerId);for(let d of["pointermove","pointerup","pointercancel"])n.addEventListener(d,r,{signal:s.signal})}};var g=class{constructor(e){this.key=e}key;blocked=!1;spare=new Map;item(e,t,n){n!==void 0&&this.spare.set(t,n);try{if(this.key&&n!==void 0&&window[e].setItem(this.key+t,n),this.key&&!this.blocked)return window[e].getItem(this.key+t)}catch{this.blocked=!0}return this.spare.get(t)??null}json(e){try{return JSON.parse(this.item("localStorage",e)??"null")}catch{return null}}game(){return this.item("sessionStorage","")??this.item("localStorage","")}earlier(){let e=this.json(":earlier");return Array.isArray(e)?e.filter(t=>t?.id):[]}note(e,t){if(this.item("sessionStorage","",e),this.item("localStorage","",e),t==="")return;let n=this.earlier().filter(s=>s.id!==e),o=t?[{id:e,summary:t},...n]:n;this.item("localStorage",":earlier",JSON.stringify(o.slice(0,11)))}};function h({view:i}){return i?.phase==="place"||i?.phase==="choose"}function B(i,{words:e,theme:t,piles:n,hand:o},s){for(let[a,r]of Object.entries(t))i.get("root").style.setProperty(`--${a}`,r);for(let a of i.root.querySelectorAll("[data-words]"))a.textContent=e[String(a.dataset.words)];i.get("board").ariaLabel=e["label.board"],i.piles=n.map((a,r)=>{let d=m("button","",{className:"pile",tabIndex:r===12?0:-1});return d.dataset.pile=String(r),H(d,a),d}),i.get("piles").replaceChildren(...i.piles),H(i.get("hand"),o),i.get("new").hidden=!s,i.get("main").parentElement?.removeAttribute("hidden")}function S(i,e){let{view:t,events:n=[]}=e,o=i.drawn("[data-hand]"),s=i.root.activeElement?.classList.contains("pile");i.get("drawing").innerHTML=e.svg??"",i.get("rules").textContent=[e.daily,e.rules].filter(Boolean).join(" \xB7 "),i.get("paused").hidden=!e.paused,i.get("piles").hidden=!t,i.get("hand").hidden=t?.phase!=="place",s&&!t&&i.get("main").focus({preventScroll:!0}),i.get("help-text").replaceChildren(...(e.help??[]).map(r=>m("p",r))),i.piles.forEach((r,d)=>{r.ariaLabel=e.piles?.[d]??null,r.ariaDisabled=String(!h(e))});let a=n.some(r=>r.type==="rotated");i.get("turned").hidden=!a||t?.phase!=="place",M(i,n,o)}function E(i,e,t,n){let o=e.events?.find(s=>s.type==="misplaced");i.get("prompt").textContent=e.prompt??"",i.get("news").textContent=n??e.news??"",i.get("news").classList.toggle("bad",!!(n??o)),i.get("spoken").textContent=n??e.spoken??t["label.paused"],i.piles.forEach((s,a)=>{s.classList.toggle("hint",e.hint===a),s.classList.toggle("wrong",o?.position===a)}),e.hint!==void 0&&!n&&i.focus(e.hint)}function D(i,e,t,n){let{view:o,paused:s,seen:a,can_undo:r,can_redo:d,daily:l}=e,[p,c]=["pause","pause"];a?s?[p,c]=["resume","resume"]:o?.phase==="won"?[p,c]=["next_round","next_round"]:o?.loss&&([p,c]=[n?"deal":"restart","again"]):[p,c]=["new","new_game"],i.get("main").dataset.action=p,i.get("main").textContent=t[`button.${c}`]??"";let u=h(e),x={hint:u,give_up:u,undo:o&&r,redo:o&&d};for(let[W,G]of Object.entries({...x,restart:a,help:a}))i.get(W).ariaDisabled=String(!G);i.get("why").hidden=!o?.loss,i.get("hint").hidden=!!o?.loss,i.get("seed").hidden=!(o?.loss&&n&&!l),i.get("give_up").hidden=!i.get("seed").hidden}function I(i,e,t){let n=e.time_left_us,o=n===null?e.elapsed_us/1e3+t:Math.max(n/1e3-t,0),s=Math.floor(o/1e3),a=[Math.floor(s/3600),Math.floor(s/60)%60,s%60],r=a.slice(a[0]?0:1).map((d,l)=>`${d}`.padStart(l&&2,"0"));i.drawn('[data-figure^="time"]')?.replaceChildren(r.join(":"))}function H(i,e){let[t,n,o,s]=e.map(a=>`${100*a}%`);Object.assign(i.style,{left:t,top:n,width:o,height:s})}var y=class{constructor(e,t,n){this.send=e;this.answered=t;this.troubled=n}send;answered;troubled;jobs=[];get busy(){return this.jobs.some(e=>e.message.type!=="look")}has(e){return this.jobs.some(t=>t.message.type===e)}async add(e){if(!(this.jobs.push({message:e,tries:0})>1))for(;this.jobs.length;){let t=this.jobs[0],n=await this.attempt(t);if(n!=="again")try{n&&this.answered(n,t)}finally{this.jobs.shift()}}}async attempt(e){let t=[setTimeout(()=>e.tries===1&&this.troubled("web.waiting"),800)],n=new Promise((o,s)=>t.push(setTimeout(s,1e4)));e.tries+=1;try{return await Promise.race([this.send(e.message),n])}catch(o){let s=o?.status;return this.troubled(s?"web.error":"web.unreachable",s),s&&e.tries>=3&&e.message.type!=="open"?null:(await new Promise(a=>setTimeout(a,Math.min(500*e.tries,4e3))),"again")}finally{t.forEach(clearTimeout)}}};var z=5e3,$={"web.waiting":"Waiting for an answer\u2026","web.unreachable":"The game cannot be reached. Trying again\u2026","web.error":"The server failed, with error {status}."},P=class extends HTMLElement{#a=null;#e={};#r=$;#o=null;#i=new w(this.attachShadow({mode:"open"}));#t=new g(null);#n=new y(e=>this.#m(e),(e,t)=>this.#v(e,t),(e,t)=>this.#g(e,t));#d=new AbortController;#l=!1;#c=!1;#s=!0;#p=0;constructor(){super(),new v(this.#i,{pick:(e,t)=>this.#f(e,t),press:e=>this.#w(e)}),this.#i.get("root").addEventListener("pointerenter",()=>this.refresh())}get send(){return this.#a}set send(e){this.#a=e,this.#u()}refresh(e){this.#l&&(e||!this.#n.jobs.length)&&this.#n.add({type:"look",game:e})}connectedCallback(){if(Object.hasOwn(this,"send")){let{send:o}=this;Reflect.deleteProperty(this,"send"),this.#a=o}this.#d=new AbortController;let{signal:e}=this.#d,t=setInterval(()=>this.#b(),250);e.addEventListener("abort",()=>clearInterval(t)),window.addEventListener("focus",()=>this.refresh(),{signal:e});let n=()=>{this.refresh(),this.#s||=document.hidden};document.addEventListener("visibilitychange",n,{signal:e}),this.#u()}disconnectedCallback(){this.#d.abort(),this.#s=!0}#u(){this.#l||!this.#a||!this.isConnected||(this.#l=!0,this.#t=new g(this.getAttribute("storage-key")),this.#r={...$,...this.#t.json(":words")},this.#o=this.#t.game(),this.#n.add({type:"open"}))}#m(e){e.seen??=this.#e.seen,e.game??=this.#o??void 0;let t=this.#s||e.game!==this.#o;return this.#s=document.hidden,this.#a({...e,away:t})}#g(e,t){this.#s||=e!=="web.waiting",this.#i.get("trouble").textContent=this.#r[e].replace("{status}",String(t))}#b(){let{running:e,view:t}=this.#e;if(!e||!t||document.hidden)return;let n=performance.now()-this.#p;n>Math.min(z,(t.time_left_us??1/0)/1e3)&&this.refresh(),this.#s||I(this.#i,t,n)}#f(e,t){let{busy:n}=this.#n;!h(this.#e)&&!n||(f(this.#i),this.#n.add({type:"pick",position:e,if_right:t||n}))}#w(e){let[t,n]=[this.#i,this.#n];if(e==="pause"&&!h(this.#e)&&!this.#e.paused)return;let o=e==="main"||e==="pause",s=o?String(t.get("main").dataset.action):e,a=this.#t.earlier().filter(r=>r.id!==this.#o);s==="new"?this.#h(R(t,a,this.#e.options)):s==="help"?this.#h(j(t)):(o?!n.has(s):t.get(s).ariaDisabled!=="true"||n.busy)&&n.add({type:s})}async#h(e){let{running:t}=this.#e;t&&this.#n.add({type:"pause"});let n=await e??(t&&{type:"resume"});n&&this.#n.add(n)}#v(e,{message:t,tries:n}){let[o,s]=[this.#i,this.#e];e.setup&&([this.#r,this.#c]=[e.setup.words,!!e.can_deal],this.#t.item("localStorage",":words",JSON.stringify(this.#r)),B(o,e.setup,this.#c),C(o,e.setup));let a=this.#r;if(e.seen){[this.#e,this.#p]=[e,performance.now()];let p=["seen","paused","game"].every(c=>s[c]===e[c]);(e.game!==s.game||e.seen!==s.seen)&&this.#y(e),(!p||e.events?.length||e.why)&&S(o,e),(!p||!["look","pick"].includes(t.type))&&E(o,e,a),t.type==="deal"&&this.#t.earlier().some(({id:c})=>c===s.game)&&(o.get("news").textContent=a["web.put_aside"])}else t.game===this.#o&&e.refusal?.reason.endsWith("_game")&&(this.#e={},S(o,{}));let r=e.refusal?.reason==="stale"&&(n>1||t.if_right);e.refusal&&!r&&E(o,this.#e,a,e.refusal.text);let l=(this.#t.blocked||e.unsaved)&&(t.type==="open"||!o.get("news").textContent);o.get("trouble").textContent=l?a["web.no_storage"]:"",D(o,this.#e,a,this.#c)}#y({game:e,view:t,summary:n,daily:o}){if(!e)return;let s=t?.piles.some(d=>d.face_up.length),a=t&&(t.mistakes||t.round>1||s);this.#o=e;let r=[o,n].filter(Boolean).join(". ");this.#t.note(e,t?.loss?null:a?r:"")}};customElements.get("clock-solitaire")||customElements.define("clock-solitaire",P);export{P as ClockSolitaire};
