// Replaces MkDocs's own search, which needs a web server.
const results = document.getElementById("mkdocs-search-results");

function searchPages({ docs }) {
  const index = lunr(function () {
    this.field("title", { boost: 10 });
    this.field("text");
    docs.forEach((page, id) => this.add({ ...page, id }));
  });
  const field = document.getElementById("mkdocs-search-query");
  const show = () => {
    const found = index.query((query) => query.term(lunr.tokenizer(field.value)));
    results.replaceChildren(...found.slice(0, 30).map(({ ref }) => resultFor(docs[ref])));
    if (found.length === 0) results.textContent = "Nothing was found.";
  };
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.addEventListener("input", show);
  show();
}

function resultFor({ location, title, text }) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const article = make("article");
  article.append(make("h3"), make("p", { textContent: `${text.slice(0, 240)}…` }));
  article.firstChild.append(make("a", { href: location, textContent: title }));
  return article;
}

for (const src of results ? ["search/lunr.js", "search/search_index.js"] : [])
  document.head.append(Object.assign(document.createElement("script"), { src, async: false }));
