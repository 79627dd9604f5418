// The judge speaks of cells and a kernel. A page has buttons. The saved notebook keeps the judge's words.

const CALL = "<code[^>]*>[^<]*</code>";
const ON_A_PAGE = [
  [`In a new cell, run ${CALL}`, "Press <b>Watch</b>"],
  [`or ${CALL} for a hint`, "or <b>Hint</b> for a hint"],
  [`Run ${CALL} in a new cell`, "Press <b>Hint</b>"],
  [`(?<=Compare it with |Next comes )${CALL}`, "the <b>Solution</b>"],
  ["Run this again for another", "Press <b>Hint</b> again for another"],
  [" If an earlier cell defines that name[^.]*\\.", ""],
  ["run this cell again", "press <b>Check</b>"],
  ["This cell uses", "This code uses"],
  ["has not been run since the kernel started", "is missing further up"],
];

const reworded = (text) => ON_A_PAGE.reduce((said, [old, now]) => said.replace(new RegExp(old, "g"), now), text);
