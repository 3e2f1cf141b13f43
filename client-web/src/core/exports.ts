// The functions of client-web/wasm/, whose files say what each does.

/** An offset into the module's memory. */
export type Address = number;
/** The length of what has been left at `output()`. */
export type Length = number;
type Flag = 0 | 1;
type ShapeFields = [
  figure: number,
  outline: boolean,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
];

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;

  // room.cpp
  input(size: number): Address;
  output(): Address;
  start(): void;
  set_credentials(): void;
  opened(): void;
  closed(): void;
  receive(): Length;
  next_outgoing(): Length;
  timed_out(): Flag;
  server_build(): Length;
  set_watching(watching: boolean): void;
  update(): Length;
  busy(): Flag;
  ready(): Flag;
  connected(): Flag;
  can_draw(): Flag;
  tick_us(): number;
  paused(): Flag;
  confirmed_tick(): number;
  confirmed_hash(): Length;
  stepped(): Flag;
  lead_ticks(): number;
  round_trip_us(): number;
  repairs(): number;
  corrupt(x: number, y: number): void;

  // view.cpp
  materials(): Length;
  set_view(view: number): void;
  draw(): Address;
  width(): number;
  height(): number;
  pixels(): Address;
  finishes(): Address;
  light(): Address;
  light_block(): number;
  bustle(): Address;
  count(id: number): number;
  cell_at(x: number, y: number): number;
  celsius_at(x: number, y: number): number;

  // tools.cpp
  max_radius(): number;
  set_brush(material: number, radius: number, action: number, square: boolean): void;
  stroke_to(x: number, y: number): void;
  lift(): void;
  hover(over: boolean, x: number, y: number): void;
  undo(): void;
  redo(): void;
  clear_world(): void;
  set_paused(paused: boolean): void;
  single_step(): void;
  draw_shape(...shape: ShapeFields): void;
  shape_spans(...shape: ShapeFields): Length;
  copy(left: number, top: number, right: number, bottom: number): Flag;
  copy_picture(width: number, height: number): void;
  mirror_clip(): void;
  turn_clip(): void;
  clip_width(): number;
  clip_pixels(): Length;
  paste(left: number, top: number): void;
  save_clip(): Length;
  load_clip(): Length;

  // past.cpp
  open_past(): Length;
  past_is_exact(): Flag;
  seek_past(ticks: number): Flag;
  close_past(): void;

  // people.cpp
  set_profile(colour: number): void;
  say(): Flag;
  mark(x: number, y: number): void;
  gaze(x: number, y: number, width: number, height: number): void;
  vote(poll: number, yes: boolean): void;
  follow(player: number): void;
  news(): Length;
  roster_revision(): number;
  roster(): Length;
  cursors(): Address;
}
