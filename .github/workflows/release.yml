# A tag such as v0.1.0 drafts a release with each platform's binary, VS Code extension and Python wheel.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, because a binary needs the glibc that it was built with or a later one.
          - { runner: ubuntu-22.04, rust: x86_64-unknown-linux-gnu, vscode: linux-x64 }
          - { runner: ubuntu-22.04-arm, rust: aarch64-unknown-linux-gnu, vscode: linux-arm64 }
          - { runner: macos-15-intel, rust: x86_64-apple-darwin, vscode: darwin-x64 }
          - { runner: macos-15, rust: aarch64-apple-darwin, vscode: darwin-arm64 }
          - { runner: windows-2025, rust: x86_64-pc-windows-msvc, vscode: win32-x64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.rust }}
      PLATFORM: ${{ matrix.vscode }}
      PROGRAM: hornsmith${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Build the binary
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --profile dist --locked --target "$TARGET"
          mkdir binary release
          cp "target/$TARGET/dist/$PROGRAM" binary/
      - name: Try it
        run: |
          "binary/$PROGRAM" learn examples/family.pl
          [[ $GITHUB_REF_TYPE != tag || $("binary/$PROGRAM" --version) == "hornsmith ${GITHUB_REF_NAME#v}" ]]
      - name: Pack the binary
        run: |
          cp README.md LICENSE binary/
          cd binary
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "../release/hornsmith-$TARGET.zip" .
          else
            tar -czf "../release/hornsmith-$TARGET.tar.gz" ./*
          fi
      - name: Pack the extension
        working-directory: editors/vscode
        run: |
          npm ci
          npm run package -- --server "../../binary/$PROGRAM" --target "$PLATFORM" --out "../../release/hornsmith-$PLATFORM.vsix"
      - name: Pack the Python wheel
        working-directory: python
        env:
          RUSTUP_TOOLCHAIN: stable
        run: pipx run --spec 'maturin~=1.17' maturin build --profile dist --locked --target "$TARGET" --out ../release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.rust }}
          path: release/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum hornsmith-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes hornsmith-* SHA256SUMS
