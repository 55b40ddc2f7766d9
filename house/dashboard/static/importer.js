// The dialog that fills a paytable from a pasted range, a CSV file or a workbook.

import { Latest, upload } from "./api.js";
import { $, explain, whenFileChosen } from "./dom.js";
import { capital } from "./format.js";

const dialog = $("#importer");
const reading = new Latest();
let onTable;
let chosen; // kept, so that naming a column needs no second choice of file

function read(file) {
  reading.run(async (signal) => {
    const { pays } = await upload("import/paytable", file, { column: $("#column").value }, signal);
    dialog.close();
    onTable(pays);
  }, (error) => explain($("#import-fault"), null, capital(error.message)));
}

dialog.querySelector("form").onsubmit = (event) => {
  event.preventDefault();
  read(chosen ?? new File([$("#pasted").value], "the paste"));
};
dialog.onclose = () => reading.stop();
$("#pasted").oninput = () => (chosen = null);
$("#import-cancel").onclick = () => dialog.close();
whenFileChosen($("#sheet"), (file) => read((chosen = file)));

export function importPaytable(title, use) {
  [onTable, chosen] = [use, null];
  dialog.querySelector("form").reset();
  explain($("#import-fault"));
  $("#import-title").textContent = `Import a paytable: ${title}`;
  dialog.showModal();
}
