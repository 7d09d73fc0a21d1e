"""Loads an assignment: its YAML, its key, and the variants that they define."""

from __future__ import annotations

import hashlib
import hmac
import keyword
import sys
import traceback
import types
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, ValidationError, field_validator

from grader.checks import notation
from grader.checks.base import Question, Share
from grader.checks.kinds import KINDS
from grader.checks.scope import KeyFault, Scope, Terms, nearest
from grader.course import locate
from grader.course.files import Place, YamlFile
from grader.course.idle import idle_settings
from grader.course.layout import Layout, Seed
from grader.course.mangling import Doubt
from grader.course.paper import KeyedPaper, filled, scopes_for
from grader.dates import read_time
from grader.model import Prompt, Sheet, UsageError
from grader.settings import Config, LatePolicy, Limits, Strict

_PUBLIC_SECRET = b"no secret"


class AssignmentFile(Strict):
    title: str = ""
    introduction: str = Field("", description="Markdown with $…$ mathematics.")
    setup: str = Field("import numpy as np", description="The handout's first lines of code.")
    figure: str | None = Field(None, description="A figure for the top of the handout.")
    reveal: bool = Field(False, description="Show the expected answer beside a wrong one.")
    follow_through: Share = 0.5
    variants: int = Field(0, ge=0, le=10_000)
    forbidden_imports: tuple[str, ...] = ()
    seed: Seed | None = Field(None, description="Set again before each cell, for `inline` questions.")
    limits: Limits = Field(default_factory=Limits)
    late: LatePolicy = Field(default_factory=LatePolicy)
    due: datetime | None = Field(None, description="In the course's time zone. A bare date means its end.")
    questions: dict[str, Any] = Field(min_length=1)

    @field_validator("due", mode="before")
    @classmethod
    def _as_typed(cls, due: Any) -> Any:
        return None if due is None else read_time(str(due))


@dataclass(frozen=True)
class Seeds:
    """What the secret decides for one variant."""

    data: int
    hidden: int


@dataclass(frozen=True, eq=False)
class Assignment:
    folder: Path
    course: Path
    config: Config
    settings: AssignmentFile
    questions: Mapping[str, Question]
    key: Mapping[str, Any]
    secret: bytes | None = field(repr=False)
    fixed_seeds: Seeds | None = None  # a practice handout has these in place of the secret
    doubts: tuple[Doubt, ...] = ()  # where assignment.yaml may not do what its author meant
    origin: Path | None = None  # another grader's assignment, of which `folder` is a passing import
    _variants: dict[int, tuple[Scope, KeyedPaper]] = field(default_factory=dict, repr=False)
    _givens: dict[int, dict[str, Any]] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def due(self) -> datetime | None:
        return self.settings.due

    @property
    def late(self) -> LatePolicy:
        return self.config.late.model_copy(update=_stated(self.settings.late))

    @cached_property
    def public_files(self) -> dict[str, bytes]:
        public = self.folder / "public"
        paths = sorted(
            path for path in public.rglob("*") if path.is_file() and "__pycache__" not in path.parts
        )
        return {path.relative_to(public).as_posix(): path.read_bytes() for path in paths}

    @cached_property
    def layout(self) -> Layout | None:
        in_place = {name: question for name, question in self.questions.items() if question.IN_PLACE}
        return Layout(self.folder / "starter", in_place, self.settings.seed) if in_place else None

    @cached_property
    def disclosed(self) -> Assignment:
        questions = {name: question.disclosed() for name, question in self.questions.items()}
        return self if questions == self.questions else replace(self, questions=questions, _variants={})

    def _drawn(self, *purpose: object) -> int:
        message = "\0".join(map(str, (self.name, *purpose))).encode()
        return int.from_bytes(hmac.digest(self.secret or _PUBLIC_SECRET, message, hashlib.sha256)[:16])

    def warn_of_doubts(self, *, certain: bool = True) -> None:
        """`certain` includes those that `grader verify` counts as faults."""
        for doubt in () if self.origin else self.doubts:
            if certain or not doubt.certain:
                print(f"WARNING: {self.folder / 'assignment.yaml'}, {doubt}", file=sys.stderr)

    @property
    def seal(self) -> str:
        """Tells one secret from another, and gives neither away."""
        return f"{self._drawn('seal'):032x}"[:12]

    def seeds(self, variant: int) -> Seeds:
        return self.fixed_seeds or Seeds(self._drawn("variant", variant), self._drawn("hidden"))

    def variant_of(self, student: str) -> int:
        """From 1; or 0, the assignment's own data, where there are no variants."""
        if not self.settings.variants:
            return 0
        if not self.secret:
            raise UsageError(
                f"{self.name} has variants, which are drawn from the course's secret, but there is no "
                f"{self.course / locate.SECRET_FILE} and {locate.SECRET_VARIABLE} is not set. "
                "Copy it from whoever released the handouts; `grader init` makes one for a new course."
            )
        return 1 + self._drawn("student", student.casefold()) % self.settings.variants

    def givens(self, variant: int) -> dict[str, Any]:
        if variant not in self._givens:
            source = "variant" if variant else "given"
            scope = Scope(self.key, {"folder": self.folder})
            rng = np.random.default_rng(self.seeds(variant).data if variant else 0)
            try:
                givens = dict(scope.call(source, rng=rng)) if variant or source in self.key else {}
            except Exception as error:
                raise UsageError(f"{self.name}: {source}() failed: {key_error_text(error)}") from None
            for name, value in givens.items():
                if not notation.is_literal(value):
                    raise UsageError(
                        f"{self.name}: the given {name} is a {type(value).__name__}, which a handout cannot "
                        "write out. Use numbers, strings, arrays, lists and dicts, or a file in public/."
                    )
            if clash := givens.keys() & self.questions.keys():
                raise UsageError(f"{self.name}: {min(clash)!r} is both a given and a question.")
            self._givens[variant] = givens
        return self._givens[variant]

    def _variant(self, variant: int) -> tuple[Scope, KeyedPaper]:
        if variant not in self._variants:
            terms = Terms(self.seeds(variant).hidden, self.settings.follow_through)
            values = {**self.givens(variant), "folder": self.folder}
            shared, scopes = scopes_for(self.questions, self.key, values, terms)
            limits = self.config.limits.model_copy(update=_stated(self.settings.limits))
            forbidden, reveal = self.settings.forbidden_imports, self.settings.reveal
            paper = KeyedPaper(
                self.name,
                variant,
                self.questions,
                limits,
                forbidden,
                self.public_files,
                reveal,
                scopes,
                layout=self.layout,
            )
            self._variants[variant] = shared, paper
        return self._variants[variant]

    def scope(self, variant: int) -> Scope:
        return self._variant(variant)[0]

    def paper(self, variant: int) -> KeyedPaper:
        return self._variant(variant)[1]

    def sheet(self, variant: int) -> Sheet:
        def prose(text: str, scope: Scope) -> str:
            try:
                return filled(text, scope).strip()
            except Exception:  # `grader verify` reports it; marks must not wait for a prompt
                return text.strip()

        prompts = tuple(
            Prompt(
                name,
                question.kind,
                question.title,
                prose(
                    f"{question.prompt.strip()}\n\n{question.addendum()}", self.paper(variant).scopes[name]
                ),
                question.points,
                question.rubric_items(),
                {
                    code: prose(text, self.paper(variant).scopes[name])
                    for code, text in question.slips().items()
                },
            )
            for name, question in self.questions.items()
        )
        introduction = prose(self.settings.introduction, self.scope(variant))
        return Sheet(self.name, self.settings.title or self.name, self.config.name, introduction, prompts)


def _stated(section: Strict) -> dict[str, Any]:
    return {name: getattr(section, name) for name in section.model_fields_set}


def key_error_text(error: BaseException) -> str:
    """An exception from an assignment's code, with the line of key.py that it came through."""
    if isinstance(error, KeyFault):
        return str(error)
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{error.title.strip('_').lower()}, at {'.'.join(map(str, first['loc']))}: {first['msg']}"
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith("key.py")
    ]
    return f"{type(error).__name__}: {error}" + (f" (key.py, line {frames[-1].lineno})" if frames else "")


def _load_key(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    module = types.ModuleType(f"_key_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look it up
    helpers = tuple(str(path.parent / name) for name in ("", "public", "private"))
    sys.path += helpers
    earlier = set(sys.modules)
    try:
        # Custom checks judge by assert, which `python -O` must not remove.
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True, optimize=0), vars(module))
    except Exception as error:
        raise UsageError(f"{path} could not be loaded: {key_error_text(error)}") from error
    finally:
        sys.path[:] = [entry for entry in sys.path if entry not in helpers]
        # Another assignment may have a helper of the same name.
        for name in sys.modules.keys() - earlier:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(helpers):
                del sys.modules[name]
    return vars(module)


def _question(file: YamlFile, name: str, data: Any) -> Question:
    place = ("questions", name)
    if not isinstance(data, dict) or "kind" not in data:
        raise file.fault(place, f"{name} needs a 'kind': one of {', '.join(KINDS)}.")
    if (kind := str(data["kind"])) not in KINDS:
        advice = nearest(kind, KINDS) or f" The kinds are {', '.join(KINDS)}."
        raise file.fault((*place, "kind"), f"unknown kind {kind!r}.{advice}")
    if not KINDS[kind].IN_PLACE and (not name.isidentifier() or keyword.iskeyword(name)):
        raise file.fault(place, f"{name!r} cannot be a question's id, since students define it in Python.")
    question = file.validate(KINDS[kind], data, place)
    for key, path in question.files_used():
        if not (file.path.parent / path).is_file():
            raise file.fault((*place, key), f"there is no file {path} in the assignment's folder.")
    if lacking := question.needs():
        raise file.fault(place, f"{name} needs {lacking.rstrip('.')}.")
    return question


def load(reference: str, fixed_seeds: Seeds | None = None) -> Assignment:
    folder = locate.assignment_folder(reference)
    course = folder.parent if (folder.parent / "config.yaml").is_file() else locate.course_above(folder)
    config = Config()
    if course:
        settings_file = YamlFile(course / "config.yaml")
        config = settings_file.validate(Config, settings_file.data)
    file = YamlFile(folder / "assignment.yaml")
    settings = file.validate(AssignmentFile, file.data)
    questions = {name: _question(file, name, data) for name, data in settings.questions.items()}
    key = _load_key(folder / "key.py")
    course = course or folder
    usable = {name: one for name, one in questions.items() if key.keys() >= {*one.mistakes}}
    idle = (doubt for name, one in usable.items() for doubt in idle_settings(file, name, one, key))
    doubts, secret = (*file.doubts(), *idle), locate.secret_of(course)
    assignment = Assignment(folder, course, config, settings, questions, key, secret, fixed_seeds, doubts)
    for name in assignment.layout.unplaced() if assignment.layout else ():
        raise file.fault(("questions", name), f"no cell of a notebook in starter/ has the tag answer:{name}.")
    known = [*key, *assignment.givens(0)]
    wanted: list[tuple[Place, str]]
    wanted = [
        (("questions", id_, at), name) for id_, one in questions.items() for at, name in one.key_names()
    ]
    wanted += [(("figure",), settings.figure)] if settings.figure else []
    wanted += [(("variants",), name) for name in ("variant", "given") if settings.variants]
    for place, name in wanted:
        if name not in known:
            raise file.fault(place, f"key.py does not define {name!r}.{nearest(name, known)}")
    return assignment
