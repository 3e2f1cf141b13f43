// Starts tests/wasm/probe.cpp. It is sent to a browser as text, so it uses nothing from outside.
export async function startProbe(bytes) {
  const module = await WebAssembly.compile(new Uint8Array(bytes));
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = {
      ...imports[from],
      [name]: name === "host_now_ms" ? () => performance.now() : () => 0,
    };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  exports._initialize();
  const text = (address) => {
    const memory = new Uint8Array(exports.memory.buffer);
    return new TextDecoder().decode(memory.subarray(address, memory.indexOf(0, address)));
  };
  return { ...exports, text };
}
