// The functions of client-web/wasm/bridge.cpp, which says what each does.

/** An offset into the module's memory. */
type Address = number;
/** The length of what has been left at `output()`. */
export type Length = number;
type Flag = 0 | 1;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  input(size: number): Address;
  output(): Address;

  materials(): number;
  material_at_row(row: number): number;
  material_name(id: number): Length;
  material_category(id: number): Length;
  material_description(id: number): Length;
  material_colour(id: number, end: 0 | 1): number;
  material_in_palette(id: number): Flag;
  max_radius(): number;

  start(colour: number): void;
  opened(): void;
  closed(): void;
  receive(): Length;
  next_outgoing(): Length;
  timed_out(): Flag;
  server_build(): Length;

  stroke_to(x: number, y: number, material: number, radius: number): Flag;
  lift(): void;
  hover(over: boolean, x: number, y: number, material: number, radius: number): void;
  clear_world(): void;
  set_paused(paused: boolean): void;
  single_step(): void;
  set_watching(watching: boolean): void;

  update(): Length;
  busy(): Flag;
  ready(): Flag;
  connected(): Flag;
  can_draw(): Flag;
  draw(): Address;
  pixels(): Address;

  width(): number;
  height(): number;
  paused(): Flag;
  count(id: number): number;
  cell_at(x: number, y: number): number;
  confirmed_tick(): number;
  confirmed_hash(): Length;
  stepped(): Flag;
  lead_ticks(): number;
  round_trip_us(): number;
  tick_us(): number;
  repairs(): number;
  corrupt(x: number, y: number): void;

  players(): number;
  player_name(id: number): Length;
  cursors(): Address;
}
