// The world through WebGL2, with effects. It draws only when asked, and reads nothing back.

import type { Rect } from "generated/types";
import type { Pixels, Plane } from "../core/pixels";
import { reducedMotion } from "../state/state";
import type { Camera } from "./camera";
import type { Presenter } from "./presenter";
import { scaleToScreen, shadeCells, wholeTarget } from "./shaders";

type Gl = WebGL2RenderingContext;
/** Each texture stays bound to the unit at its index. */
const textures = ["colours", "finishes", "cells"] as const;
type TextureName = (typeof textures)[number];

/**
 * A WebGL2 context, or null if there is none. One that runs in software is slower than a plain
 * canvas, so it counts as none unless `evenInSoftware`.
 */
export function hardwareGl(evenInSoftware: boolean): Gl | null {
  const gl = document.createElement("canvas").getContext("webgl2", {
    antialias: false,
    depth: false,
    failIfMajorPerformanceCaveat: !evenInSoftware,
  });
  if (gl === null || evenInSoftware) return gl;
  let name: string = gl.getParameter(gl.RENDERER);
  const unmasked = name.includes("WebKit") && gl.getExtension("WEBGL_debug_renderer_info");
  if (unmasked) name = gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL);
  return /swiftshader|llvmpipe|software|basic render/i.test(name) ? null : gl;
}

class Pass {
  private readonly program: WebGLProgram;
  private readonly places = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: Gl,
    fragmentSource: string,
  ) {
    this.program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, wholeTarget],
      [gl.FRAGMENT_SHADER, fragmentSource],
    ] as const) {
      const shader = gl.createShader(type) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) {
      throw new Error(gl.getProgramInfoLog(this.program) ?? "a shader did not link");
    }
    gl.useProgram(this.program);
    for (const [unit, name] of textures.entries()) gl.uniform1i(this.uniform(name), unit);
  }

  begin(target: WebGLFramebuffer | null, width: number, height: number): void {
    const { gl } = this;
    gl.useProgram(this.program);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, width, height);
  }

  uniform(name: string): WebGLUniformLocation | null {
    if (!this.places.has(name))
      this.places.set(name, this.gl.getUniformLocation(this.program, name));
    return this.places.get(name) ?? null;
  }
}

export class GlPresenter implements Presenter {
  readonly canvas: HTMLCanvasElement;
  private readonly shade: Pass;
  private readonly scale: Pass;
  private readonly shaded: WebGLFramebuffer;
  private world = { width: 0, height: 0 };

  constructor(
    private readonly gl: Gl,
    private readonly pixels: Pixels,
    private readonly camera: Camera,
  ) {
    this.canvas = gl.canvas as HTMLCanvasElement;
    this.canvas.className = "effects";
    this.shade = new Pass(gl, shadeCells);
    this.scale = new Pass(gl, scaleToScreen);
    this.shaded = gl.createFramebuffer();
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  }

  present({ top, bottom }: Rect): void {
    const { gl, camera, canvas, shade, scale, pixels } = this;
    const { width, height } = camera.world;
    if (this.world !== camera.world) this.makeTextures();

    if (bottom > top) {
      this.upload("colours", pixels.colours(), top, bottom);
      this.upload("finishes", pixels.finishes(), top, bottom);
      shade.begin(this.shaded, width, height);
      // The time wraps to keep a float precise, at a point where every wave has made whole turns.
      const seconds = (performance.now() / 1000) % (20 * Math.PI);
      gl.uniform1f(shade.uniform("seconds"), reducedMotion.matches ? 0 : seconds);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }

    const wide = Math.round(camera.bounds.width * devicePixelRatio);
    const high = Math.round(camera.bounds.height * devicePixelRatio);
    if (canvas.width !== wide || canvas.height !== high)
      Object.assign(canvas, { width: wide, height: high });
    scale.begin(null, wide, high);
    gl.uniform2f(
      scale.uniform("corner"),
      camera.left * devicePixelRatio,
      camera.top * devicePixelRatio,
    );
    gl.uniform1f(scale.uniform("scale"), camera.scale * devicePixelRatio);
    gl.uniform1f(scale.uniform("targetHeight"), high);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  private makeTextures(): void {
    const { gl } = this;
    this.world = this.camera.world;
    const { width, height } = this.world;
    for (const [unit, name] of textures.entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, name === "finishes" ? gl.R8 : gl.RGBA8, width, height);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      if (name !== "cells") continue;
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.shaded);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    }
  }

  /** Copies the rows of a plane from `top` up to `bottom` into a texture. */
  private upload(name: TextureName, { bytes, width }: Plane, top: number, bottom: number): void {
    const { gl } = this;
    const format = name === "finishes" ? gl.RED : gl.RGBA;
    const first = top * width * (format === gl.RED ? 1 : 4);
    gl.activeTexture(gl.TEXTURE0 + textures.indexOf(name));
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      top,
      width,
      bottom - top,
      format,
      gl.UNSIGNED_BYTE,
      bytes,
      first,
    );
  }
}
