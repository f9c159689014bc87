import { type ComponentProps, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import "./board.js";
import type { Action, Change, ClockSolitaire, View } from "./board.js";

type Listener = (event: CustomEvent<Change>) => void;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "clock-solitaire": Omit<ComponentProps<"div">, "ref"> & {
        ref?: React.Ref<ClockSolitaire>;
        src: string;
        controls?: "none";
        "storage-key"?: string;
        "onclock-change"?: Listener;
        "onclock-end"?: Listener;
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
    won: "Rounds won",
    ends: ["Well played!", "Bad luck."],
    other: "Deutsch",
  },
  de: {
    tabs: ["Uhr", "Foyer"],
    buttons: ["Tipp", "Zurück", "Pause", "Weiter", "Nächste Runde", "Neu geben"],
    score: "Punkte",
    won: "Gewonnene Runden",
    ends: ["Gut gespielt!", "Pech gehabt."],
    other: "English",
  },
};

function App() {
  const board = useRef<ClockSolitaire>(null);
  const [language, setLanguage] = useState<keyof typeof WORDS>("en");
  const [tab, setTab] = useState(0);
  const [actions, setActions] = useState<string[]>([]);
  const [view, setView] = useState<View>();
  const [hasEnded, setEnded] = useState(false);
  const words = WORDS[language];
  const wins = view ? view.round - (view.phase === "won" ? 0 : 1) : 0;
  const follow = (change: Change) => {
    setActions(change.actions);
    setEnded(false);
    if (change.view) setView(change.view); // While it is paused there is none.
  };
  return (
    <div lang={language}>
      <nav>
        {words.tabs.map((name, at) => (
          <button type="button" key={name} aria-pressed={at === tab} onClick={() => setTab(at)}>
            {name}
          </button>
        ))}
        <button type="button" onClick={() => setLanguage(language === "en" ? "de" : "en")}>
          {words.other}
        </button>
      </nav>
      <main>
        <clock-solitaire
          ref={board}
          src={`play?language=${language}`}
          controls="none"
          storage-key="clock"
          hidden={tab !== 0}
          onclock-change={({ detail }) => follow(detail)}
          onclock-end={() => setEnded(true)}
        />
        <aside>
          {tab === 0 && <h1>{`${words.score}: ${view?.score ?? 0}`}</h1>}
          {tab === 0 &&
            BUTTONS.map((action, at) => (
              <button
                type="button"
                key={action}
                disabled={!actions.includes(action)}
                onClick={() => board.current?.act(action)}
              >
                {words.buttons[at]}
              </button>
            ))}
          <p>{`${words.won}: ${wins} ${"★".repeat(wins)}`}</p>
          <output>{hasEnded && words.ends[view?.phase === "won" ? 0 : 1]}</output>
        </aside>
      </main>
    </div>
  );
}

createRoot(document.getElementById("app") as HTMLElement).render(<App />);
