# Puts the maker online at https://OWNER.github.io/REPOSITORY/. See docs/browser.md.
name: Maker on GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install . && npm install
      - name: Fetch lxml, for Word files
        # Under Node, Pyodide saves a package from its lock file in its own folder.
        run: node -e 'require("pyodide").loadPyodide().then((p) => p.loadPackage("lxml"))'
      - run: gridproof site --runtime node_modules/pyodide -o site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
