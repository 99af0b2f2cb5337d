// The page's controls, built from the options that the engine declares in config.json.
// Each has a name, a label and `unset`, the text it shows when left out. A menu has `choices`.
import { config, el } from "./dom.js";

/** A `group` is the field of a work that keeps a control's value. */
const inGroup = (group, controls) => controls.map((control) => ({ ...control, group }));

export const optionControls = (kind) => config.kinds[kind].controls;

export const CLASS_SET = "Class set";
export const levelsOf = (kind) =>
  optionControls(kind).find(({ name }) => name === "level")?.choices ?? {};

export function settingsOf(kind) {
  const count = (name, label, unset) => ({ name, label, unset, section: CLASS_SET });
  const levels = Object.entries(levelsOf(kind));
  const counts = levels.map(([level, text]) =>
    count(`level${level}`, `Copies at level ${text}`, "0"),
  );
  return [
    ...inGroup("options", optionControls(kind)),
    ...inGroup("look", config.look),
    ...inGroup("set", [count("copies", "Different copies like this one", "1"), ...counts]),
  ];
}

/** Returns undefined where the control is at its usual setting. */
function valueIn(control, input) {
  if (control.type === "checkbox")
    return input.checked === control.usual ? undefined : input.checked;
  if (control.choices && ["true", "false"].includes(input.value)) return input.value === "true";
  return input.value === "" ? undefined : input.value;
}

/** Returns a labelled control. `onChange` gets its value. */
export function controlFor(control, onChange) {
  const { name, label, type, choices, unset } = control;
  const input = choices
    ? el("select", { name }, new Option(unset, ""))
    : el("input", { name, type, placeholder: unset, dir: !type && "auto" });
  for (const [value, text] of Object.entries(choices ?? {})) input.add(new Option(text, value));
  input.addEventListener("input", () => onChange(valueIn(control, input)));
  const node = type ? el("label", { class: "tick" }, input, label) : el("label", {}, label, input);
  function show(value) {
    const text = String(value ?? "");
    // A puzzle from the command line may have a value that the menu lacks.
    if (choices && ![...input.options].some((option) => option.value === text))
      input.add(new Option(text));
    if (type) input.checked = value ?? control.usual;
    else if (input.value !== text) input.value = text;
  }
  return { ...control, node, input, show };
}

/** Returns the nodes of controls that keep their values in a plain object. */
export function formOf(controls, values, onChange) {
  return controls.map((control) => {
    const { node, show } = controlFor(control, (value) => {
      values[control.name] = value;
      onChange();
    });
    show(values[control.name]);
    return node;
  });
}
