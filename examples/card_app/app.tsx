import { type ComponentProps, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import "./board.js";
import type { Action, Change, ClockSolitaire, View } from "./board.js";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "clock-solitaire": Omit<ComponentProps<"div">, "ref"> & {
        ref?: React.Ref<ClockSolitaire>;
        controls?: "none";
        "storage-key"?: string;
      };
    }
  }
}

const BUTTONS: Action[] = ["hint", "undo", "pause", "resume", "next_round", "deal"];
const WORDS = {
  en: {
    tabs: ["Clock", "Lobby"],
    buttons: ["Hint", "Undo", "Pause", "Resume", "Next round", "New deal"],
    score: "Score",
    paused: "Paused",
    ask: "Leave this game for a new one?",
    won: "Rounds won",
    ends: ["Well played!", "Bad luck."],
    other: "Deutsch",
  },
  de: {
    tabs: ["Uhr", "Foyer"],
    buttons: ["Tipp", "Zurück", "Pause", "Weiter", "Nächste Runde", "Neu geben"],
    score: "Punkte",
    paused: "Pause",
    ask: "Dieses Spiel für ein neues verlassen?",
    won: "Gewonnene Runden",
    ends: ["Gut gespielt!", "Pech gehabt."],
    other: "English",
  },
};

function App() {
  const board = useRef<ClockSolitaire>(null);
  // The tab's history keeps these two through a reload. A paused board would not tell its round.
  const [language, setLanguage] = useState<keyof typeof WORDS>(history.state?.language ?? "en");
  const [wins, setWins] = useState<number>(history.state?.wins ?? 0);
  useEffect(() => history.replaceState({ language, wins }, ""), [language, wins]);
  const [tab, setTab] = useState(0);
  const [change, setChange] = useState<Change>();
  const [view, setView] = useState<View>();
  const words = WORDS[language];

  useEffect(() => {
    const element = board.current as ClockSolitaire;
    const follow = ({ detail }: CustomEvent<Change>) => {
      setChange(detail);
      if (!detail.view) return; // While it is paused there is none.
      setView(detail.view);
      setWins(detail.view.round - (detail.view.phase === "won" ? 0 : 1));
    };
    element.addEventListener("clock-change", follow);
    element.src = `play?language=${language}`;
    return () => element.removeEventListener("clock-change", follow);
  }, [language]);

  const press = (action: Action) => {
    const now = change?.view; // There is none if the game is paused, or is gone.
    const isBegun = change?.paused || (now && !now.over && (now.round > 1 || now.placed > 0));
    if (action !== "deal" || !isBegun || confirm(words.ask)) board.current?.act(action);
    board.current?.focus();
  };
  const showTab = (at: number) => {
    flushSync(() => setTab(at));
    board.current?.focus(); // So that the keys play. A hidden board takes no focus.
  };
  const heading = change?.paused ? words.paused : `${words.score}: ${view?.score ?? 0}`;
  const ending = view?.phase === "won" ? words.ends[0] : view?.phase === "lost" && words.ends[1];
  return (
    <div lang={language}>
      <nav>
        {words.tabs.map((name, at) => (
          <button type="button" key={name} aria-pressed={at === tab} onClick={() => showTab(at)}>
            {name}
          </button>
        ))}
        <button type="button" onClick={() => setLanguage(language === "en" ? "de" : "en")}>
          {words.other}
        </button>
      </nav>
      <main>
        <clock-solitaire ref={board} controls="none" storage-key="clock" hidden={tab !== 0} />
        <aside>
          {tab === 0 && <h1>{heading}</h1>}
          {tab === 0 &&
            BUTTONS.map((action, at) => (
              <button
                type="button"
                key={action}
                disabled={!change?.actions.includes(action)}
                onClick={() => press(action)}
              >
                {words.buttons[at]}
              </button>
            ))}
          <p>{`${words.won}: ${wins} ${"★".repeat(wins)}`}</p>
          <output>{change?.problem ?? ending}</output>
        </aside>
      </main>
    </div>
  );
}

createRoot(document.getElementById("app") as HTMLElement).render(<App />);
