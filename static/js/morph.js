// The "morph" swap. htmx searches all that a swap returns, which for a whole sheet takes longer than
// the morph. So this returns only what is new to htmx.
htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const usual = Idiomorph.defaults.callbacks;
    const news = [];
    const callbacks = {
      afterNodeAdded(node) {
        if (node instanceof Element) news.push(node);
        usual.afterNodeAdded(node);
      },
      beforeNodeMorphed(node, next) {
        if (usual.beforeNodeMorphed(node, next) === false) return false;
        const differs = (name) => node.getAttribute?.(name) !== next.getAttribute?.(name);
        if (["hx-get", "hx-post", "hx-trigger"].some(differs)) news.push(node);
      },
    };
    Idiomorph.morph(target, fragment.children, { callbacks });
    return news;
  },
});
