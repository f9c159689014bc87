import { type ComponentProps, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import "./board.js";
import type { Action, Change, ClockSolitaire } from "./board.js";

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

const BUTTONS: Action[] = ["hint", "undo", "next_round", "deal"];
const WORDS = {
  en: {
    tabs: ["Clock", "Lobby"],
    buttons: ["Hint", "Undo", "Next round", "New deal"],
    score: "Score",
    won: "Rounds won",
    other: "Deutsch",
  },
  de: {
    tabs: ["Uhr", "Foyer"],
    buttons: ["Tipp", "Zurück", "Nächste Runde", "Neu geben"],
    score: "Punkte",
    won: "Gewonnene Runden",
    other: "English",
  },
};

function App() {
  const board = useRef<ClockSolitaire>(null);
  const [language, setLanguage] = useState<keyof typeof WORDS>("en");
  const [tab, setTab] = useState(0);
  const [game, setGame] = useState<Change>();
  const [wins, setWins] = useState(0);
  const words = WORDS[language];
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
          onclock-change={({ detail }) => setGame(detail)}
          onclock-end={({ detail }) =>
            detail.view?.phase === "won" && setWins((count) => count + 1)
          }
        />
        <aside>
          {tab === 0 && <h1>{`${words.score}: ${game?.view?.score ?? 0}`}</h1>}
          {tab === 0 &&
            BUTTONS.map((action, at) => (
              <button
                type="button"
                key={action}
                disabled={!game?.actions.includes(action)}
                onClick={() => board.current?.act(action)}
              >
                {words.buttons[at]}
              </button>
            ))}
          <p role="status">{`${words.won}: ${wins} ${"★".repeat(wins)}`}</p>
        </aside>
      </main>
    </div>
  );
}

createRoot(document.getElementById("app") as HTMLElement).render(<App />);
