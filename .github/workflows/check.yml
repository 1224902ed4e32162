name: check

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked --workspace

  native:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable
      - run: pip install -r scripts/requirements.txt
      - run: scripts/release program wheel
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist
          if-no-files-found: error

  npm:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: scripts/release npm
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: target/dist
          if-no-files-found: error

  # Nothing is published until the repository's owner has set that up. ARCHITECTURE.md says how.
  publish:
    if: github.ref_type == 'tag' && vars.PUBLISH == 'true'
    needs: [native, npm]
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          path: target/dist
          merge-multiple: true
      - name: See that the tag names the version of every package
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -x "version = \"$version\"" Cargo.toml
          ls "target/dist/flipcell-$version.tgz" "target/dist/flipcell-$version"-*.whl
      - run: rustup update stable && cargo publish --locked --workspace --exclude flipcell-testkit
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
      - run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NODE_AUTH_TOKEN"
          npm publish ./target/dist/flipcell-*.tgz
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
      - run: mkdir target/wheels && cp target/dist/*.whl target/wheels
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: target/wheels
      - run: gh release create "$GITHUB_REF_NAME" target/dist/*.tar.gz --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    if: github.ref_type == 'tag' && vars.PUBLISH == 'true'
    needs: test
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      contents: read
      pages: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: pip install -r scripts/requirements.txt -r site/requirements.txt
      - run: cargo install --locked mdbook@^0.5
      - run: scripts/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - uses: actions/deploy-pages@v4
