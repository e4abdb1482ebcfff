// Fetches the runtime's files, on the page and in the worker, and says why one did not arrive.
import { tr } from "../language.js";

/** @param {string} fault that only the server's owner can mend */
const report = (fault) =>
  tr("{fault} Melde das bitte der Person, die das Buch ins Netz gestellt hat.", { fault });

/** Its message is for the reader. */
export class Unavailable extends Error {}

/** @param {string} address */
const nameOf = (address) => new URL(address).pathname.split("/").pop() ?? "";

/** @param {string} address */
export const cutOff = (address) =>
  new Unavailable(
    tr("Die Datei {name} kam nicht an. Prüfe deine Verbindung.", { name: nameOf(address) }),
  );

const plainFetch = fetch; // the worker replaces it

/** @param {string} address @param {RequestInit} [options] */
export async function fetchFile(address, options) {
  const response = await plainFetch(address, options).catch(() => Promise.reject(cutOff(address)));
  const name = nameOf(address);
  const type = response.headers.get("Content-Type") ?? "";
  if (!response.ok) {
    const advice =
      response.status >= 500
        ? tr("Versuche es später noch einmal.")
        : report(tr("Hilft es nicht, die Seite neu zu laden?"));
    const { status } = response;
    const fault = tr("Der Server liefert die Datei {name} nicht (Fehler {status}).", {
      name,
      status,
    });
    throw new Unavailable(`${fault} ${advice}`);
  }
  if (type.includes("html")) {
    throw new Unavailable(
      tr(
        "Der Server schickt statt der Datei {name} eine Webseite, " +
          "vielleicht zur Anmeldung. Lade die Seite neu.",
        { name },
      ),
    );
  }
  if (name.endsWith(".js") && !/(java|ecma)script/i.test(type)) {
    const fault = tr("Der Server schickt die Datei {name} als „{type}“ statt als JavaScript.", {
      name,
      type,
    });
    throw new Unavailable(report(fault));
  }
  return response;
}

/** The reader's message for whatever went wrong at the start. @param {unknown} error */
export function explain(error) {
  if (error instanceof Unavailable) return error.message;
  const message = String(/** @type {Error} */ (error)?.message ?? error);
  const lastLine = message.trim().split("\n").pop() ?? "";
  if (/Content.Security.Policy|\bCSP\b/i.test(lastLine))
    return report(tr("Die Content-Security-Policy des Servers verbietet es."));
  if (/memory/i.test(lastLine))
    return tr("Der Browser hat zu wenig Arbeitsspeicher. Schließe andere Tabs.");
  const quoted = lastLine.slice(0, 200);
  return tr("Vielleicht ist der Browser zu alt oder eine Datei beschädigt. Er meldet: {quoted}", {
    quoted,
  });
}

/**
 * A browser does not say why a script did not load, so this asks the server again.
 * @param {string} address @returns {Promise<Unavailable>}
 */
export function whyNoScript(address) {
  const refused = tr(
    "Die Datei {name} ist erreichbar, aber der Browser hat sie nicht ausgeführt. " +
      "Bleibt das so, ist er zu alt, oder eine Erweiterung oder die Content-Security-Policy des " +
      "Servers verbietet es.",
    { name: nameOf(address) },
  );
  return fetchFile(address).then(
    () => new Unavailable(refused),
    (error) => error,
  );
}
