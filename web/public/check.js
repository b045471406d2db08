// A script of its own, in old syntax, so that it runs in browsers that cannot parse the app.
(function () {
  var isFit =
    window.WebAssembly &&
    window.OffscreenCanvas &&
    // Safari before this miscompiles WebAssembly SIMD.
    "reset" in CanvasRenderingContext2D.prototype &&
    CSS.supports("color", "light-dark(red, red)");
  document.getElementById("too-old").hidden = Boolean(isFit);
})();
