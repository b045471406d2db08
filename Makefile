# Debian packages that each target needs. Missing ones are installed first.
BUILD_PACKAGES = build-essential libclang-dev
SCENE_PACKAGES = fonts-dejavu-core fonts-dkg-handwriting fonts-freefont-ttf
TEST_PACKAGES = chromium python3-openpyxl ffmpeg imagemagick libheif-examples libtiff-tools parallel qqwing sgt-puzzles tesseract-ocr xdotool xvfb
WEB_TEST_PACKAGES = chromium ffmpeg fonts-dejavu-core
OTHER_BROWSERS = firefox-esr webkit2gtk-driver xauth xvfb
BENCH_PACKAGES = chromium ffmpeg tesseract-ocr time
PROGRAM_PACKAGES = dbus-x11 gnome-sudoku imagemagick ksudoku sgt-puzzles xauth xvfb
TRAINING_FONTS = $(shell cut -d' ' -f1 models/training/fonts.txt)

# Holds photos/, puzzles/ and training/; see docs/development.md.
DATA ?= ../shared

NEED = @sh scripts/install-packages.sh
BINARY = target/release/sudolens
NATIVE = --package sudolens --package sudolens-python --all-targets
TOOLS = target/python
TRAINING = models/.work
# The commit from whose weights training starts.
TEACHER = 8d46411
WITH_NODE = PATH="$(CURDIR)/target/conda-node/bin:$$PATH"
NPM = $(WITH_NODE) npm --prefix web
NODE_MODULES = web/node_modules/.package-lock.json
MEASURE = PYTHONPATH=benches $(TOOLS)/bin/python -m measure

.PHONY: demo build test rust-test lint rust-lint python-lint page-lint platforms
.PHONY: accuracy bench train samples fuzz install-check

demo: build
	$(BINARY) scan samples/newspaper.jpg -o target/solved.jpg
	@echo "The picture is target/solved.jpg"

build:
	$(NEED) $(BUILD_PACKAGES)
	cargo build --release --locked

# Node comes first, so that a machine without it is told at once.
test: $(NODE_MODULES) rust-test python-test web-test

# The examples are left to `lint`, which checks them without the cost of generating their code.
rust-test:
	$(NEED) $(BUILD_PACKAGES) $(SCENE_PACKAGES) $(TEST_PACKAGES)
	cargo test --release --locked --tests
	cargo test --release --locked --doc

lint: rust-lint python-lint page-lint web-lint

rust-lint:
	$(NEED) $(BUILD_PACKAGES)
	cargo fmt --all --check
	rustfmt --check --edition 2024 benches/peer/src/main.rs fuzz/fuzz_targets/text.rs
	cargo clippy --release --locked $(NATIVE) -- -D warnings
	cargo clippy --release --locked --workspace --exclude sudolens-python --no-default-features -- -D warnings

python-lint: $(TOOLS)/ready
	$(TOOLS)/bin/ruff check .
	$(TOOLS)/bin/ruff format --check .
	$(TOOLS)/bin/mypy models/training benches/measure python/sudolens

# The scripts of the review page. They need no build, so `cargo install` needs no Node.
page-lint: $(NODE_MODULES)
	cd src/cli && $(WITH_NODE) ../../web/node_modules/.bin/tsc
	cd src/cli && $(WITH_NODE) ../../web/node_modules/.bin/biome ci --error-on-warnings

# Type-checks the program, its tests and the Python module for Windows and macOS. Nothing is linked or run.
PLATFORMS = x86_64-pc-windows-msvc aarch64-apple-darwin
NO_COMPILER = $(CURDIR)/scripts/no-compiler.sh
platforms:
	rustup target add $(PLATFORMS)
	TARGET_CC=$(NO_COMPILER) TARGET_AR=$(NO_COMPILER) SDKROOT=/ PYO3_NO_PYTHON=1 \
	  cargo clippy --release --locked $(NATIVE) $(addprefix --target ,$(PLATFORMS)) -- -D warnings

accuracy: build $(TOOLS)/ready
	$(NEED) $(SCENE_PACKAGES) $(PROGRAM_PACKAGES)
	for folder in everyday fresh marks damaged newspaper large wild pasted invalid; do $(BINARY) eval --format line $(DATA)/photos/$$folder; done
	for folder in newspaper wild; do $(MEASURE).altered $(DATA)/photos/$$folder; done
	$(MEASURE).floors $(DATA)
	$(MEASURE).screens
	xvfb-run -a -s '-screen 0 1100x900x24' dbus-run-session env $(MEASURE).programs
	$(MEASURE).planted $(DATA)/photos
	$(MEASURE).accidents $(DATA)/photos
	$(MEASURE).against $(DATA)/photos/newspaper
	$(MEASURE).clips $(DATA)/photos
	$(MEASURE).coaching $(DATA)/photos/marks
	$(MEASURE).suspects $(DATA)/photos
	cargo run --release --locked --example wrong_rate
	cargo run --release --locked --example variant_rate

bench: build wheel-installed
	$(NEED) $(SCENE_PACKAGES) $(BENCH_PACKAGES)
	cargo build --release --locked --manifest-path benches/peer/Cargo.toml
	cargo bench --locked --bench stages
	cargo test --release --locked --lib time_each_network -- --ignored --nocapture
	cargo bench --locked --bench hints -- $(DATA)/puzzles/rated.txt
	cargo bench --locked --bench variants -- $(DATA)/photos/variants/labels.jsonl
	$(MEASURE).scanning $(DATA)/photos
	$(MEASURE).solving $(DATA)/puzzles
	$(MEASURE).scaling
	cargo test --release --locked --test suite time_a_decision -- --ignored --nocapture
	$(MEASURE).calling

# Each step picks up where it stopped. Delete models/.work to start afresh.
train: $(TRAINING)/python/ready
	$(NEED) $(TRAINING_FONTS)
	for part in cells layout; do git show $(TEACHER):models/$$part.onnx > $(TRAINING)/teacher-$$part.onnx; done
	cd models && export OMP_NUM_THREADS=1 PATH="$$PWD/.work/python/bin:$$PATH" \
	  && python -m training.render $(abspath $(DATA))/training .work --shards 22 \
	  && python -m training.train quick .work --steps 4000 --rate 0.002 \
	  && python -m training.train careful .work --steps 4000 --rate 0.0015 \
	  && python -m training.train roles .work --steps 2500 --rate 0.004 \
	  && python -m training.train marks .work --steps 7000 --rate 0.006 \
	  && python -m training.train layout .work --steps 3500 --rate 0.0015 \
	  && python -m training.train gate .work --steps 3000 --rate 0.002 \
	  && python -m training.train sums .work --steps 500 --rate 0.0004 \
	  && python -m training.export .work .

samples: build
	$(NEED) $(SCENE_PACKAGES) imagemagick
	cargo run --release --locked --example samples
	$(BINARY) scan samples/newspaper.jpg -o target/solved.png
	convert samples/newspaper.jpg target/solved.png -shave 70x0 +append -quality 80 docs/before-after.jpg

# Needs a nightly toolchain and cargo-fuzz.
fuzz:
	mkdir -p fuzz/corpus/text
	cargo +nightly fuzz run text fuzz/corpus/text fuzz/seeds -- -max_total_time=600 -timeout=5

install-check: wheel
	sh scripts/install-check.sh

# The Python package; see docs/python.md.
.PHONY: wheel wheel-installed python-test

wheel: $(TOOLS)/ready
	$(NEED) $(BUILD_PACKAGES)
	rm -f target/wheels/sudolens-*.whl
	$(TOOLS)/bin/maturin build --release

wheel-installed: wheel
	$(TOOLS)/bin/pip install --quiet --force-reinstall --no-deps target/wheels/sudolens-*.whl

python-test: wheel-installed
	$(NEED) tesseract-ocr
	$(TOOLS)/bin/pytest --quiet
	$(TOOLS)/bin/stubtest sudolens._core

# The web app; see docs/web.md.
.PHONY: web app web-engine web-test web-lint web-bench web-pictures

web: web-engine
	$(NPM) run build

app: web
	$(NPM) run serve

web-engine: $(NODE_MODULES)
	$(NEED) build-essential
	$(WITH_NODE) sh web/engine/build.sh

web-test: web
	$(NEED) $(WEB_TEST_PACKAGES) $(OTHER_BROWSERS)
	$(NPM) test

web-lint: web-engine
	$(NPM) run lint

web-bench: web build
	$(NEED) $(WEB_TEST_PACKAGES)
	DATA=$(abspath $(DATA)) $(NPM) run bench

web-pictures: web
	$(NEED) $(WEB_TEST_PACKAGES) imagemagick
	$(NPM) run pictures

$(NODE_MODULES): web/package-lock.json
	@$(WITH_NODE) npm version 2>/dev/null | grep -qE " node: '(20\.(19|[2-9].)|22\.(1[2-9]|[2-9].)|2[3-9]|[3-9].)\." \
	  || sh scripts/install-from-conda.sh target/conda-node "npm with Node.js 20.19, or 22.12 or later" nodejs=22
	$(NPM) ci --no-audit --no-fund

$(TOOLS)/ready: scripts/requirements.txt
$(TRAINING)/python/ready: models/requirements.txt
$(TOOLS)/ready $(TRAINING)/python/ready:
	$(NEED) python3-venv
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $^
	touch $@
