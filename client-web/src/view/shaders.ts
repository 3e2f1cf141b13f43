// The shaders of the effects. `shadeCells` adds relief and ripples to the core's picture, on the
// world's own grid, and `scaleToScreen` takes that to the screen.

/** One triangle that covers the whole target. */
export const wholeTarget = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

export const shadeCells = `#version 300 es
precision highp float;
uniform sampler2D colours, finishes;
uniform float seconds;
out vec4 shaded;

// The low four bits of a finish: see Matter in common/render/colours.hpp.
const int LIQUID = 6, FIRM = 7;
ivec2 cell, last;

int finishAt(ivec2 by) {
  return int(texelFetch(finishes, clamp(cell + by, ivec2(0), last), 0).r * 255.0 + 0.5);
}
int kindAt(ivec2 by) { return finishAt(by) & 15; }

// Liquid ripples, and has a bright surface.
vec3 ripple(vec3 colour) {
  vec2 p = vec2(cell);
  float wave = sin(p.x * 0.11 + sin(p.y * 0.23 + seconds * 1.3) * 1.6 + seconds) *
               sin(p.y * 0.31 + sin(p.x * 0.07 - seconds * 0.9) * 2.0);
  colour *= 1.0 + wave * 0.06;
  return kindAt(ivec2(0, -1)) < LIQUID ? colour + max(colour.g, colour.b) * 0.25 : colour;
}

// Powders and solids are lit from above and a little to the left.
vec3 emboss(vec3 colour) {
  float light = 0.0;
  for (int i = 1; i <= 2; i++) {
    light += (float(kindAt(ivec2(0, -i)) < FIRM) - float(kindAt(ivec2(0, i)) < FIRM)) * 0.09;
  }
  light += (float(kindAt(ivec2(-1, 0)) < FIRM) - float(kindAt(ivec2(1, 0)) < FIRM)) * 0.06;
  return colour * (1.0 + light);
}

void main() {
  cell = ivec2(gl_FragCoord.xy);
  last = textureSize(colours, 0) - 1;
  vec3 colour = texelFetch(colours, cell, 0).rgb;
  // What glows is left as it is.
  int finish = finishAt(ivec2(0));
  if (finish >= LIQUID && finish <= 15) colour = finish == LIQUID ? ripple(colour) : emboss(colour);
  shaded = vec4(colour, 1.0);
}`;

export const scaleToScreen = `#version 300 es
precision highp float;
uniform sampler2D cells;
uniform vec2 corner;
uniform float scale, targetHeight;
out vec4 shown;

void main() {
  vec2 size = vec2(textureSize(cells, 0));
  vec2 p = (vec2(gl_FragCoord.x, targetHeight - gl_FragCoord.y) - corner) / scale;
  if (any(lessThan(p, vec2(0.0))) || any(greaterThan(p, size))) {
    shown = vec4(0.0);
    return;
  }
  // Each cell is one colour, and blends with the next over a single pixel: crisp, but even.
  vec2 edge = floor(p + 0.5);
  shown = texture(cells, (edge + clamp((p - edge) * max(scale, 1.0), -0.5, 0.5)) / size);
}`;
