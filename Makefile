# `make help` lists the targets. Each sets up .venv itself when it needs to.

PYTHON ?= python3
PAN_DATA ?= data
MODE ?= frozen
OTHER_PYTHON ?= python3.14
INPUT ?= examples/corpus
export PAN_DATA

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
SUITE := $(BIN)/verifier suite

.PHONY: help setup app demo test lint data train smoke validate ablate evaluate replicate bench \
	bench-growth bench-casework bench-languages bench-flaws bench-grammar short-words package-test lowest-test \
	python-test image image-test tira-run tira-submit

help:
	@sed -n 's/^\([a-z-]*\):.* ## /\1\t/p' Makefile | expand -t 17

.venv/.ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11" \
		if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[train,report,documents]'
	@# pip compiles no editable package, and a read-only checkout would do so at every start.
	$(BIN)/python -m compileall -q verifier
	touch $@

.venv/.dev: .venv/.ready
	$(INSTALL) '.[train,report,documents,cluster,web,dev]'
	touch $@

.venv/.web: .venv/.ready
	$(INSTALL) '.[train,web]'
	touch $@

setup: .venv/.ready ## Build .venv

app: .venv/.web ## Open the app in the browser
	@$(BIN)/verifier serve $(OPTIONS)

demo: .venv/.ready ## Answer the example corpus
	./entrypoint.sh -i examples/corpus -o out/demo
	@cat out/demo/answers.txt

test: .venv/.dev ## Run the tests; those that need PAN_DATA skip without it
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/.dev ## Check style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

data: .venv/.ready ## Fetch the PAN corpora into PAN_DATA, or unpack ARCHIVES
	$(BIN)/verifier data -o "$$PAN_DATA" $(addprefix --archive ,$(ARCHIVES))

train: .venv/.ready ## Retrain every bundle in models/, the papers' systems too; resumes if stopped
	$(SUITE) train -o models --work work/train $(OPTIONS)

smoke: .venv/.ready ## Run the entrypoint on the training corpora, and check the scores
	$(SUITE) smoke

validate: .venv/.ready ## Measure accuracy on held-out authors; resumes if stopped
	$(SUITE) validate --work work/validate $(OPTIONS)

ablate: .venv/.ready ## Measure what the search and each family of strategies earn; resumes if stopped
	$(SUITE) validate --recipe search --section corpora --work work/ablate $(OPTIONS)

evaluate: .venv/.ready ## Score the test corpora under PAN_DATA, beside the published results
	$(SUITE) evaluate -o out/evaluate

replicate: .venv/.ready ## Repeat the single-view probe and the ten folds of Fréry et al.
	$(BIN)/python -m benchmarks.replication "$$PAN_DATA"

bench: .venv/.ready ## Time each kind of work beside its yardstick
	$(BIN)/python -m benchmarks.speed "$$PAN_DATA" $(OPTIONS)

bench-growth: .venv/.ready ## Time larger corpora and longer texts
	$(BIN)/python -m benchmarks.growth "$$PAN_DATA"

bench-flaws: .venv/.ready ## Count false alarms about flawed texts and shared passages
	$(BIN)/python -m benchmarks.flaws "$$PAN_DATA"

bench-casework: .venv/.ready ## Measure attribute, screen, sections and cluster; needs the models that validate leaves out
	$(BIN)/python -m benchmarks.casework "$$PAN_DATA" $(OPTIONS)
	$(BIN)/python -m benchmarks.casework_cluster "$$PAN_DATA"

bench-languages: .venv/.ready ## Measure language detection beside py3langid
	$(BIN)/python -m benchmarks.languages "$$PAN_DATA"

# The package and its tagger stay out of .venv.
work/lambdag/.ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet lambdag==0.2.0 posnoise==0.0.4
	$(@D)/bin/python -m spacy download en_core_web_sm
	touch $@

bench-grammar: .venv/.ready work/lambdag/.ready ## Measure accuracy and time beside the lambdag package
	$(BIN)/python -m benchmarks.grammar "$$PAN_DATA" $(COLLECTIONS) \
		--python work/lambdag/bin/python $(OPTIONS)

short-words: .venv/.ready ## Count anew the words by which languages are recognised
	$(BIN)/python -m scripts.short_words "$$PAN_DATA"

package-test: .venv/.dev ## Install a wheel and the last commit in fresh environments, and run them
	$(BIN)/python -m scripts.package

lowest-test: .venv/.dev ## Run some of the tests on the lowest versions that pyproject.toml allows
	$(BIN)/python -m scripts.versions lowest

python-test: .venv/.dev ## Run some of the tests on the interpreter OTHER_PYTHON
	$(BIN)/python -m scripts.versions python "$(OTHER_PYTHON)"

image: .venv/.dev ## Build the container image, on BASE_IMAGE if given
	$(BIN)/python -m scripts.image build

image-test: .venv/.dev ## Run the image as TIRA does, and compare with the checkout
	$(BIN)/python -m scripts.image test "$(INPUT)"

tira-run: .venv/.dev ## Run the image on INPUT through TIRA's client; MODE is one of tira.yml
	$(BIN)/python -m scripts.tira_client run $(MODE) "$(INPUT)" $(OPTIONS)

tira-submit: .venv/.dev ## Submit to the TIRA task TASK
	$(BIN)/python -m scripts.tira_client submit $(MODE) "$(TASK)" $(OPTIONS)
