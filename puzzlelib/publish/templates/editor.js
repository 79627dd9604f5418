// What a plain textarea lacks for Python: indenting.

const INDENT = "    ";

// Unlike a change of `value`, this can be undone.
function type(box, text) {
  box.focus();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

const lineStart = (box) => box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;

function shift(box, inward) {
  const { selectionStart: from, selectionEnd: to, value } = box;
  const start = lineStart(box);
  const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
  const before = value.slice(start, end);
  const after = inward ? before.replace(/^/gm, INDENT) : before.replace(/^( {1,4}|\t)/gm, "");
  if (after === before) return;
  box.setSelectionRange(start, end);
  type(box, after);
  const last = Math.max(start, to + after.length - before.length);
  box.setSelectionRange(from === to ? last : start, last);
}

function indenting(box, check) {
  let editing = false; // until then, and after Escape, Tab moves on as it does anywhere else
  box.onpointerdown = () => (editing = true);
  box.onblur = () => ([editing, box.scrollLeft] = [false, 0]);
  box.onkeydown = (event) => {
    if (event.isComposing || event.key === "Shift") return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.shiftKey)) check();
    else if (event.key === "Tab" && editing) shift(box, !event.shiftKey);
    else return void (editing = !["Escape", "Tab"].includes(event.key));
    event.preventDefault();
  };
  // A phone's keyboard sends no usable keydown, so Enter and Backspace are caught here.
  box.addEventListener("beforeinput", (event) => {
    const line = box.value.slice(lineStart(box), box.selectionStart);
    const erasing = event.inputType === "deleteContentBackward" && box.selectionStart === box.selectionEnd;
    if (event.inputType === "insertLineBreak" && line) {
      event.preventDefault();
      type(box, `\n${line.match(/^\s*/)[0]}${/^[^#]*:\s*(#.*)?$/.test(line) ? INDENT : ""}`);
      box.scrollLeft = 0;
    } else if (erasing && /^( {4})+$/.test(line)) {
      event.preventDefault();
      shift(box, false);
    }
  });
}
