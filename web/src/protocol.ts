// What the page and its worker say to each other. src/web/ has the engine's side of the same shapes.

export type Pair = [number, number];

export interface GameEvent {
  kind:
    | "fly"
    | "break"
    | "place"
    | "pick"
    | "slot"
    | "scroll"
    | "relief"
    | "rotate"
    | "photo"
    | "seed"
    | "season"
    | "undo"
    | "redo"
    | "firstCorner"
    | "secondCorner"
    | "clearSelection"
    | "speed"
    | "symmetry"
    | "tools"
    | "escape"
    | "toolGroup"
    | "pressTool"
    | "releaseTool"
    | "resizeTool"
    | "strengthenTool"
    | "finishTool"
    | "copy"
    | "cut"
    | "erase"
    | "fill"
    | "paste"
    | "key"
    | "repeatKey";
  amount?: number;
  /** As recipes name it. */
  key?: string;
  /** Where in the picture to break, place, pick or use a tool, from 0 to 1; by default at the crosshair. */
  point?: Pair;
}

/** What the player holds down. It counts for every frame until it changes. */
export interface Held {
  /** To the right and forward, each from -1 to 1. */
  walk: Pair;
  /** To the right and up, each from -1 to 1. */
  look: Pair;
  zoom: number;
  rise: boolean;
  sink: boolean;
  sprint: boolean;
  hasCrosshair: boolean;
  /** Where in the picture a tool points, while the tool bar is open and the pointer is over the world. */
  pointer: Pair | null;
  /** The history is reported only while it is shown. */
  showsHistory: boolean;
  /** The changes to the recipe during one gesture are one step of undo. */
  gesture: "none" | "holding" | "typing";
}

/** What the player has done once. It counts for the next frame. */
export interface Impulse {
  /** In pixels of a mouse, to the right and down. */
  drag?: Pair;
  /** In notches of a wheel. */
  zoom?: number;
  event?: GameEvent;
}

/** All that the player asked for during one frame. */
export interface Input extends Omit<Held, "look"> {
  turn: Pair;
  pan: Pair;
  drag: Pair;
  events: GameEvent[];
}

export interface Place {
  feet: [number, number, number];
  yaw: number;
  pitch: number;
  isFlying: boolean;
  hours: number;
  season: string;
  day?: number;
  weather?: string;
}

export type Opening = ({ link: string } | { file: string }) & { place?: Place | undefined };

export interface Parameter {
  name: string;
  type: "number" | "boolean" | "choice";
  value: number;
  text: string;
  range: Pair | null;
  step: number;
  choices: string[];
  keys: string[];
}

export interface Fault {
  /** From 1; 0 for the text as a whole. */
  line: number;
  column: number;
  cause: string;
}

export interface Clock {
  minutes: number;
  season: string;
  isRunning: boolean;
}

export interface ReliefStyle {
  water: number;
  rock: number;
  snow: number;
  isPainted: boolean;
  isBlended: boolean;
  showsTrees: boolean;
  isRotating: boolean;
}

export interface Voice {
  clip: number;
  gain: number;
  /** From -1 on the left to 1 on the right. */
  pan: number;
  pitch: number;
}

/** The sounds that start in a frame, and the loops that go on. */
export interface Heard {
  isMuffled: boolean;
  cues: Voice[];
  loops: Voice[];
}

export interface ToolGroup {
  label: string;
  tools: { index: number; label: string }[];
}

/** A control of a tool or of the Export dialog. */
export interface Field {
  type: "number" | "toggle" | "choice" | "text";
  label: string;
  /** A toggle's is 0 or 1, and a choice's is its index. */
  value: number;
  range?: Pair;
  choices: string[];
  example: string;
  text: string;
  /** How the wheel sets it, if it does. */
  wheel?: string;
}

export interface ToolOption extends Field {
  id: number;
}

/** The tool in use. */
export interface Tool {
  chosen: number;
  group: number;
  isHand: boolean;
  isForSelection: boolean;
  hint: string;
  symmetry: string;
  options: ToolOption[];
}

/** What can be done in a list of places or of clipboards. */
export type ListChange =
  { verb: "add" } | { verb: "use" | "remove"; name: string } | { verb: "rename"; name: string; newName: string };

export interface PhotoSlider {
  label: string;
  tab: string;
  /** Its positions are the whole numbers from 0 to this. */
  steps: number;
  position: number;
  text: string;
  /** Whether it matters to the chosen projection. */
  applies: boolean;
}

/** What the panel of photo mode shows. */
export interface Photo {
  showsPanel: boolean;
  isPreviewing: boolean;
  sliders: PhotoSlider[];
  projection: string;
  sizes: { label: string; pixels: Pair; isChosen: boolean }[];
  /** The size of the next picture. */
  pixels: Pair;
  marks: string[];
  /** What the film would be, or what it still needs. */
  film: string;
}

export type PhotoChange =
  | { verb: "panel" | "reset" | "mark" | "preview" | "picture" | "film" }
  | { verb: "slide"; index: number; position: number }
  | { verb: "project"; name: string }
  | { verb: "size"; pixels: Pair }
  | { verb: "go" | "remove"; index: number };

/** What the Export dialog shows. */
export interface Export {
  purpose: string;
  presets: { label: string; exists: boolean; isChosen: boolean }[];
  fields: Field[];
  size: string;
  estimate: string;
  /** Why nothing can be written; empty if something can. */
  fault: string;
  isWriting: boolean;
  /** What was last written, with a line for each note, or why that failed. */
  outcome: string;
  hasFailed: boolean;
}

export type ExportChange =
  | { verb: "open" | "close" | "write" }
  | { verb: "purpose" | "preset"; label: string }
  | { verb: "set"; label: string; value: number | string };

export interface State {
  recipe: {
    title: string;
    description: string;
    seed: string;
    parameters: Parameter[];
    fault: Fault | null;
    isSettled: boolean;
    /** The number of the last text from the Studio that the engine has taken. */
    edit: number;
    text: string;
  };
  hotbar: { blocks: string[]; selected: number };
  status: {
    isFlying: boolean;
    isRelief: boolean;
    isPlacing: boolean;
    clearsAir: boolean;
    hasTerrain: boolean;
    isComplete: boolean;
    notice: string;
    selection: string;
    quality: string;
    density: number;
  };
  clock: Clock;
  /** The weather that was asked for, or "auto". */
  weather: string;
  /** Null outside photo mode. */
  photo: Photo | null;
  /** How far photo mode's still has come, from 0 to 1. */
  refinement: number;
  /** Null unless a picture or a film is being made. */
  shoot: { label: string; share: number } | null;
  /** Null while the Export dialog is closed. */
  export: Export | null;
  /** This part comes with every frame that is not silent. */
  sound: Heard;
  transcript: { kind: string; text: string; isNew: boolean }[];
  relief: (ReliefStyle & { fault: string; range: Pair; distance: number }) | null;
  /** `work` grows with every change of the blocks, the recipe, the history or the places. */
  save: { work: number; hasFile: boolean; fault: string };
  /** Null while the tool bar is closed. */
  tools: Tool | null;
  /** The size of a tool's stroke, or why it would fail. */
  stroke: string;
  /** The oldest step comes first. `current` is the number of the last one that is in effect. */
  history: { steps: { number: number; label: string }[]; current: number };
  places: string[];
  /** This part comes whenever the engine has looked at their folder. */
  clipboards: { name: string; size: string; fault: string }[];
}

export interface Census {
  hash: string;
  blocks: Record<string, number>;
  seconds: number;
}

/** A piece of a text, and its style. */
export type Piece = [string, string];

export type ModelStep =
  "ahead" | "back" | "right" | "left" | "up" | "down" | "turn" | "mirror" | "air" | "confirm" | "dismiss";

/** Files by their names, with no folder. */
export type Files = Record<string, Uint8Array<ArrayBuffer>>;

/** The names of a folder's files, each with the time at which it was written. */
export type Listing = Record<string, number>;

export interface Opened {
  work: number;
  hasEdits: boolean;
}

interface Flushed {
  work: number;
  title: string;
}

export interface Flushing {
  /** Gives the world a file even though nothing is built in it. */
  keeps: boolean;
  endsGesture: boolean;
}

type Nothing = Record<string, never>;

/** The requests that the page passes straight to the engine, each as its arguments and its answer. */
interface PassedRequests {
  worlds: [Nothing, { name: string; title: string; description: string }[]];
  highlight: [{ text: string }, Piece[]];
  isLink: [{ text: string }, boolean];
  findBlocks: [{ search: string }, string[]];
  /** The block's material as a cube, and then in each shape. Stone stands in for what cannot take a shape. */
  shapesFor: [{ block: string }, string[]];
  /** A PNG, in the base 64 of URLs. */
  icon: [{ block: string }, string];
  /** Samples of 16 bits with the low byte first, in the base 64 of URLs. */
  soundClip: [{ clip: number }, { rate: number; samples: string }];
  probe: [{ box: string }, Census];
  probeRecipe: [{ text: string; simd: string; box: string }, Census];
  chooseQuality: [{ name: string }, null];
  place: [Nothing, Place];
  setText: [{ text: string; edit: number }, null];
  setParameter: [{ name: string; value: number }, null];
  setSeed: [{ text: string }, null];
  setClock: [Clock, null];
  setWeather: [{ name: string }, null];
  usePhoto: [PhotoChange, null];
  useExport: [ExportChange, null];
  setRelief: [Partial<ReliefStyle>, null];
  travel: [{ point: Pair }, null];
  returnToStart: [Nothing, null];
  hold: [{ block: string }, null];
  runCommand: [{ line: string }, boolean];
  steerModel: [{ step: ModelStep; blocks?: number }, null];
  toolTable: [Nothing, ToolGroup[]];
  chooseTool: [{ index: number }, null];
  setToolOption: [{ id: number; value: number | string }, null];
  goToStep: [{ number: number }, null];
  usePlace: [ListChange, null];
  useClipboard: [ListChange, null];
  /** A PNG as `icon` gives it, or nothing if there is none. */
  clipboardThumbnail: [{ name: string }, string];
  makeLink: [{ isWhole: boolean }, { fragment: string; lacksBuildings: boolean }];
  photograph: [{ size: Pair }, null];
  download: [{ extension: ".fsw" | ".toml" }, null];
}

/** All that the worker can ask of the engine. */
export interface EngineRequests extends PassedRequests {
  startDrawing: [Nothing, null];
  stopDrawing: [Nothing, null];
  canvasSize: [{ size: Pair; density: number }, Pair];
  frame: [{ input: Input; seconds: number; drawingSeconds: number; size: Pair }, Partial<State>];
  /** Runs jobs for about this long, and tells whether more are waiting. */
  work: [{ seconds: number }, boolean];
  open: [Opening, Opened];
  flush: [Flushing, Flushed & { file: string | null }];
  loadModel: [{ file: string }, null];
  findLink: [{ file: string }, string | null];
  refreshClipboards: [Nothing, null];
}

/** The requests that the worker carries out itself. */
export interface WorkerRequests {
  /** With `files`, the opening's `file` is the name of one of them. */
  openWorld: [{ opening: Opening; files?: Files }, Opened];
  /** The link that a picture carries, if it has one. */
  linkOfPicture: [{ name: string; bytes: Files[string] }, string | null];
  placeModel: [{ name: string; files: Files }, null];
  /** The save and its log as they are on the engine's disk; no files if there are none, or no work since `knownWork`. */
  readSave: [Flushing & { knownWork: number | undefined }, Flushed & { files: Files | undefined }];
  /** The folder of kept clipboards, and those of its files that are not as in `known`. */
  readClipboards: [{ known: Listing }, { listing: Listing; files: Files }];
  /** Makes that folder as `wanted`, with the `files` that it lacks. Returns false if it is no longer as `expected`. */
  writeClipboards: [{ expected: Listing; wanted: Listing; files: Files }, boolean];
  /** `firstTerrainAt` is when the device finished the first frame with terrain, in milliseconds since 1970; or 0. */
  measure: [Nothing, { frames: number; firstTerrainAt: number; heapBytes: number }];
}

/** All that the page can ask. */
export type Requests = PassedRequests & WorkerRequests;

export type ToWorker =
  | { type: "canvas"; canvas: OffscreenCanvas }
  | { type: "engine"; module: WebAssembly.Module }
  | { type: "resize"; size: Pair; density: number }
  | { type: "held"; held: Held }
  | { type: "impulse"; impulse: Impulse }
  | { type: "request"; id: number; name: keyof Requests; given: unknown };

export type FromWorker =
  | { type: "answer"; id: number; value: unknown }
  | { type: "refusal"; id: number; error: string }
  | { type: "state"; changes: Partial<State> }
  | { type: "download"; name: string; bytes: Uint8Array<ArrayBuffer> }
  /** `fault` says why nothing can be drawn; it is empty once that is over. */
  | { type: "graphics"; fault: string }
  /** Nothing is answered after either of these. */
  | { type: "noWebGl" }
  | { type: "failure"; cause: string };
