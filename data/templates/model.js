const canvas = document.getElementById("model");
const caption = document.getElementById("model-caption");
const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });

// An orthographic view. The rows of `view` are the camera's right, its up and the way towards it.
const vertexShader = `#version 300 es
  uniform mat3 view; uniform vec2 scale;
  layout(location = 0) in vec3 position; layout(location = 1) in vec4 paint;
  out vec3 seen; out vec4 colour;
  void main() { seen = position * view; colour = paint; gl_Position = vec4(seen.xy * scale, -seen.z / 60.0, 1.0); }`;
const fragmentShader = `#version 300 es
  precision highp float;
  uniform float cut; in vec3 seen; in vec4 colour; out vec4 pixel;
  void main() {
    vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
    if (colour.a > 0.5 && seen.z > cut) discard;
    pixel = vec4((0.1 + 0.9 * colour.rgb) * (0.5 + 0.6 * abs(dot(normal, vec3(-0.3, 0.5, 0.81)))), 1.0);
  }`;

async function inflated(url) {
  const bytes = Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

function useShaders() {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, vertexShader], [gl.FRAGMENT_SHADER, fragmentShader]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return (name) => gl.getUniformLocation(program, name);
}

// After eight floats come the vertices, of 16 bytes each, and then the triangles.
async function show() {
  const buffer = await inflated(canvas.dataset.model);
  let [vertexCount, isWhole, yaw, pitch, ...half] = new Float32Array(buffer, 0, 7);
  const indices = new Uint32Array(buffer, 32 + 16 * vertexCount);
  if (!isWhole) caption.append(" Some further parts are left out too, to keep this file small.");
  const uniform = useShaders();
  for (const [target, data] of [[gl.ARRAY_BUFFER, new Uint8Array(buffer, 32, 16 * vertexCount)], [gl.ELEMENT_ARRAY_BUFFER, indices]]) {
    gl.bindBuffer(target, gl.createBuffer());
    gl.bufferData(target, data, gl.STATIC_DRAW);
  }
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 16, 0);
  gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, 16, 12);
  [0, 1].forEach((index) => gl.enableVertexAttribArray(index));
  gl.enable(gl.DEPTH_TEST);
  gl.clearColor(0.925, 0.941, 0.961, 1);

  let zoom = 0.85 / Math.hypot(...half);
  const draw = () => {
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((side) => side * devicePixelRatio);
    const [cy, sy, cp, sp] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
    const towards = [cp * cy, cp * sy, sp];
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.uniformMatrix3fv(uniform("view"), false, [-sy, cy, 0, -sp * cy, -sp * sy, cp, ...towards]);
    gl.uniform2f(uniform("scale"), zoom * canvas.height / canvas.width, zoom);
    gl.uniform1f(uniform("cut"), 0.6 * Math.hypot(...half.map((side, i) => side * towards[i])));
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
  };
  const turn = (right, down) => {
    yaw -= right / 150;
    pitch = Math.max(-1.5, Math.min(1.5, pitch + down / 150));
    draw();
  };
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = (event) => event.buttons && turn(event.movementX, event.movementY);
  canvas.onkeydown = (event) => {
    const step = { ArrowLeft: [-20, 0], ArrowRight: [20, 0], ArrowUp: [0, -20], ArrowDown: [0, 20] }[event.key];
    if (step) turn(...step);
    return !step;
  };
  canvas.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom *= Math.exp(-event.deltaY / 500);
    draw();
  };
  new ResizeObserver(draw).observe(canvas);
}

if (gl) show();
else canvas.parentElement.textContent = "This browser cannot show the 3D view, which needs WebGL 2.";
