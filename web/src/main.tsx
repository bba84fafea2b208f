import { render } from "preact";

import { change, link, useAddress } from "./address";
import { Games } from "./games/Games";
import { Gomoku } from "./gomoku/Gomoku";
import { Copy, Tabs } from "./parts/controls";

function Page() {
  const view = useAddress().view === "gomoku" ? "gomoku" : "games";
  return (
    <>
      <header>
        <h1>pregame</h1>
        <Tabs
          label="Views"
          choices={{ games: "Any game", gomoku: "Gomoku" }}
          chosen={view}
          onChoose={(chosen) => change({ view: chosen })}
        />
        <Copy label="Copy link" text={link} />
      </header>
      {view === "gomoku" ? <Gomoku /> : <Games />}
      <footer>
        Everything is solved in your browser, and nothing is sent anywhere.{" "}
        <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}

render(<Page />, document.getElementById("page") ?? document.body);
