"""Works out what the columns of someone's own table are for, from headings and values together."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, zip_longest

from forecastdesk.exchange import cells, headings, stamps
from forecastdesk.exchange.findings import Finding, Findings
from forecastdesk.exchange.headings import ParsedHeading
from forecastdesk.exchange.shapes import Values
from forecastdesk.exchange.sheet import HEADER_WITHIN, Sheet, filled_down, is_units_row, key
from forecastdesk.exchange.source import Grid
from forecastdesk.exchange.uses import CHANCE_USES, READING_USES, REPEATABLE, Use
from forecastdesk.exchange.vocabulary import Rule, vocabulary
from forecastdesk.exchange.weather_roles import settle_amounts, settle_elements
from forecastdesk.exchange.words import CAME_OFF, FAILED, is_not_known
from forecastdesk.model.elements import Element
from forecastdesk.model.names import fold
from forecastdesk.model.schedules import sides_in
from forecastdesk.text.outcome_words import OUTCOME_WORDS, SIGNS, word_in

# Of these a second column is kept, so that the user is asked which one is meant.
_ASKED_IF_REPEATED = (Use.DATE, Use.OUTCOME, Use.SCORE, Use.TITLE, Use.VALUE, *READING_USES)
_PARTS_OF_A_DATE = {Use.YEAR, Use.MONTH, Use.DAY}


def _rules_for(heading: ParsedHeading) -> Iterator[Rule]:
    for rule in vocabulary().rules:
        if heading.unit is None:
            unit_fits = not rule.unit
        elif rule.role in READING_USES:
            unit_fits = heading.unit in READING_USES[rule.role].units
        else:
            unit_fits = rule.role in (Use.LOWER, Use.UPPER)
        # Unknown words beside a bare unit or percent sign may be anything, such as humidity.
        says_too_little = heading.has_unknown_words and heading.concepts <= {"percent"}
        if unit_fits and not says_too_little and rule.fits(heading.concepts):
            yield rule


def _is_a_heading(text: str) -> bool:
    heading = headings.parse(text)
    return not heading.has_unknown_words and any(_rules_for(heading))


def find_table(grid: Grid, mapped: list[str]) -> Sheet | None:
    """The sheet under the row that reads most like a header, or with made-up headings."""
    top = grid.rows[:HEADER_WITHIN]
    dated = [any(map(stamps.is_date, row[:30])) for row in top]
    wanted = set(map(key, mapped)) - {""}

    def likeness(at: int) -> int:
        known = {cell for cell in top[at] if key(cell) in wanted or _is_a_heading(cell)}
        has_words = any(map(str.isalpha, "".join(top[at])))
        return len(known) if has_words and not dated[at] and sum(map(bool, top[at])) > 1 else 0

    likely = [at for at in range(len(top)) if likeness(at) >= (2 if True in dated else 1)]
    if likely:
        best = max(likely, key=likeness)

        units = next(filter(is_units_row, top[best + 1 : best + 2]), [])
        named = zip_longest(
            _with_names_above(top[max(best - 1, 0)], top[best]), units, fillvalue=""
        )
        return Sheet.under(grid, best, [f"{name} {unit.strip('-')}" for name, unit in named])
    if True not in dated:
        return None
    first = dated.index(True)
    if first and sum(map(bool, top[first - 1])) >= 2:
        return Sheet.under(grid, first - 1)
    return Sheet.under(grid, first - 1, [""] * max(map(len, top)))


def _with_names_above(above: list[str], header: list[str]) -> list[str]:
    """Where 1, X and 2 repeat, each member's name stands in the row above the first of theirs."""
    signs = _as_signs(header) if any(above[1:]) else header
    if above is header or signs.count(SIGNS["home"]) < 2:
        return header
    names = filled_down([*above, *[""] * len(header)])
    return [
        f"{name} {sign}" if sign.upper() in SIGNS.values() else cell
        for name, cell, sign in zip(names, header, signs, strict=False)
    ]


def _side_headed(letter: str) -> str:
    return OUTCOME_WORDS.get(letter) or vocabulary().letters.get(letter, "")


def _as_signs(header: list[str]) -> list[str]:
    """H, D and A as 1, X and 2. Without a draw beside them, they may as well head the goals."""
    outcomes = [_side_headed(cell.casefold()) if len(cell) == 1 else "" for cell in header]
    signs = list(header)
    for at in range(len(header)):
        if outcomes[at] == "home" and set(run := outcomes[at : at + 3]) == SIGNS.keys():
            signs[at : at + 3] = (SIGNS[outcome] for outcome in run)
    return signs


def fitting(sheet: Sheet, at: int) -> set[Use]:
    """The roles that a column's values allow, whatever its heading."""
    values = Values(sheet, at)
    shapes = [(rule.role, rule.values) for rule in vocabulary().rules if rule.values]
    return {use for use, shape in [*shapes, *_SHAPES.items()] if values.look_like(shape)}


# For rules that go by the heading alone, so that a bad value is named and not passed over.
_SHAPES = {
    **dict.fromkeys((Use.DATE, Use.CUTOFF), "date"),
    **dict.fromkeys((Use.MONTH, Use.ROUND, Use.SEASON, Use.STATION), "number|words|score"),
    **dict.fromkeys((Use.TAGS, Use.NOTE, Use.TIP), ""),
    Use.CONFIDENCE: "number",
    **dict.fromkeys((Use.ESTIMATE, Use.VALUE), "number|date|money|range|counted"),
    **dict.fromkeys((Use.NEUTRAL, Use.VOUCHED), "flag"),
    **dict.fromkeys((Use.OUTCOMES, Use.CHANCES, Use.REASONING, Use.COMPETITION), "words"),
    Use.EXACT_SCORE: "score",
    Use.OUTCOME: "words|number|pick|flag",
}


def recognised(sheet: Sheet, *, as_numbers: bool, element: Element | None) -> dict[int, Finding]:
    """`element` is that of the series that the table is for."""

    found = {}
    for at, heading in enumerate(sheet.parsed):
        values = Values(sheet, at)
        if rule := next((r for r in _rules_for(heading) if values.look_like(r.values)), None):
            is_guess = (
                rule.guess or heading.is_vague or (heading.has_unknown_words and not rule.named)
            )
            found[at] = Finding(rule.role, is_guess)
    table = Findings(sheet, found)
    _settle_numbers(table, as_numbers, element)
    settle_elements(table, element)
    for step in (_settle_dates, _settle_sides, _settle_results, _settle_chances, settle_amounts):
        step(table)
    return _one_of_each(found)


def _settle_numbers(table: Findings, is_wanted: bool, element: Element | None) -> None:
    """Beside a range, or an "Actual" that is no outcome, a "Forecast" is no chance."""

    def headed(*concepts: str, shapes: str = "number|date|money") -> list[int]:
        return [
            at
            for at, heading in enumerate(table.parsed)
            if heading.has(*concepts)
            and not (heading.is_of_a_chance or heading.has("statistic"))
            and not heading.has("date", "made", "due")
            and table.found.get(at, Finding(Use.VALUE)).use not in (Use.LOWER, Use.UPPER)
            and Values(table.sheet, at).look_like(shapes)
        ]

    guesses = headed("prediction", "me")
    if is_wanted:
        guesses = headed("prediction", "me", "tip", shapes="number|date|amount|money|range")
    # Words behind figures are units only beside a question, and a column for what it came to.
    counted = [
        at
        for at in headed("prediction", "me", shapes="counted")
        if is_wanted
        or (headed("observed", shapes="number|money|counted") and _stands_for_a_chance(table, at))
    ]
    guesses += [at for at in counted if at not in guesses]
    if element:
        services = [at for at in headed("official", shapes="amount") if table.parsed[at].element]
        guesses = [
            at for at in (*guesses, *services) if table.parsed[at].element in (None, element)
        ]
    has_range = bool(table.columns(Use.LOWER) and table.columns(Use.UPPER))
    is_general = bool(table.columns(Use.TITLE) and guesses)
    for at in set(guesses).intersection(table.columns(Use.TIP)) if is_general else ():
        if not table.columns(Use.AWAY, Use.MATCH):  # 1 and 2 are picks only in a match
            table.found[at] = Finding(Use.PROBABILITY, is_guess=True)
    is_other = any(each.is_of_rain or each.has("home") for each in table.parsed)
    is_mixed = any(not table.found[at].is_guess for at in table.columns(Use.PROBABILITY))
    is_measured = bool(
        headed("observed", "outcome", shapes="measure|money") or headed("observed", shapes="day")
    )
    is_dated = bool(headed("prediction", shapes="day"))
    # Beside a chance, a range is one of chances unless something else speaks of a number.
    has_range &= not is_mixed or is_measured or bool(guesses)
    looks_so = has_range or (is_general and (is_measured or is_dated or is_mixed or bool(counted)))
    if not (is_wanted or (looks_so and not is_other)):
        table.drop(table.columns(Use.LOWER, Use.UPPER))
        # Such as "Estimate (hours)", before anything has come. A guess is asked about.
        results = (text for at in table.columns(Use.OUTCOME) for text in table.sheet.column(at))
        has_come = any(text and not cells.decides_nothing(text) for text in results)
        if table.columns(Use.TITLE) and not (has_come or table.columns(*CHANCE_USES)):
            unread = set(headed("prediction", shapes="number|range")) - table.found.keys()
            table.found.update(dict.fromkeys(unread, Finding(Use.PROBABILITY, is_guess=True)))
        return

    table.found.update(dict.fromkeys(guesses, Finding(Use.ESTIMATE)))
    came = headed("observed", "amount", shapes="") or ([] if is_mixed else headed("outcome"))
    if guesses and not came:  # beside a range alone, a "Value" may be the guess
        came = [at for at, name in enumerate(table.sheet.headings) if key(name) == Use.VALUE]
    came = [at for at in came if not (element and table.parsed[at].element)]
    table.found.update(dict.fromkeys(came, Finding(Use.VALUE)))


def _stands_for_a_chance(table: Findings, at: int) -> bool:
    """Whether another column asks the question, and no row has both this cell and a chance."""
    chances = [other for other, heading in enumerate(table.parsed) if heading.has("chance")]
    has_both = any(row[at] and row[other] for row in table.sheet.rows for other in chances)
    return bool(set(table.columns(Use.TITLE)) - {at}) and not has_both


def _settle_dates(table: Findings) -> None:
    dates = table.columns(Use.DATE)
    ends = [at for at in dates if table.parsed[at].has("end")]
    # A prediction is due at its end. A reading's or a match's day is that of its start.
    if ends != dates and not table.columns(Use.TITLE):
        table.drop(ends)
        dates = table.columns(Use.DATE)
    if due := [at for at in dates if table.parsed[at].has("due", "outcome", "end")]:
        table.found.update({at: Finding(Use.MADE) for at in dates if at not in due})
    elif named := [at for at in dates if table.parsed[at].has("date")]:
        table.drop(set(dates) - set(named))
    if dates:
        table.drop(table.columns(*_PARTS_OF_A_DATE))
    elif not {finding.use for finding in table.found.values()} >= _PARTS_OF_A_DATE:
        unused = (at for at in range(len(table.parsed)) if at not in table.found)
        for at in chain(unused, table.columns(Use.KNOWN, Use.MADE)):
            values = Values(table.sheet, at)
            if values.sample and values.look_like("date"):
                table.found[at] = Finding(Use.DATE, is_guess=True)
                break
    if table.columns(Use.TIME):
        table.drop(table.columns(Use.HOUR))


def _settle_sides(table: Findings) -> None:
    winners = [at for at in table.columns(Use.OUTCOME) if table.parsed[at].has("winner")]
    if winners and table.columns(Use.LOSER) and not table.columns(Use.AWAY):
        table.drop(table.columns(Use.HOME, Use.OUTCOME))
        table.found[winners[0]] = Finding(Use.HOME)
    else:
        table.drop(table.columns(Use.LOSER))
    if not table.columns(Use.AWAY, Use.LOSER):
        for at in table.columns(Use.HOME):  # a lone "Player" or "Team" is who tipped
            if not table.parsed[at].has("home", "one"):
                table.found[at] = Finding(Use.FORECASTER, is_guess=True)
    elif named := [at for at in table.columns(Use.HOME) if table.parsed[at].has("home", "one")]:
        for at in set(table.columns(Use.HOME)) - set(named):
            table.found[at] = Finding(Use.FORECASTER, is_guess=True)
        table.drop(table.columns(Use.VENUE))
    if table.columns(Use.AWAY, Use.LOSER):
        table.drop(table.columns(Use.TITLE, Use.MATCH))
    elif not table.columns(Use.P1, Use.SCORE, Use.HOME_GOALS):
        questions = [at for at in table.columns(Use.MATCH) if table.parsed[at].has("question")]
        table.found.update({at: Finding(Use.TITLE) for at in questions})
    for at in table.columns(Use.OUTCOMES) if table.columns(Use.AWAY, Use.LOSER, Use.MATCH) else ():
        if not any(cells.parts(text)[1:] for text in table.sheet.column(at) if text):
            table.drop([at])  # beside two sides, single words are more likely the results
    _keep_whole_sets(table)


def _keep_whole_sets(table: Findings) -> None:
    """A column such as "Anna 1" is a chance only beside "Anna 2", and "Home shots" is none."""
    by_author: dict[str, list[int]] = defaultdict(list)
    for at in table.columns(Use.P1, Use.PX, Use.P2):
        by_author[fold(table.parsed[at].author)].append(at)
    for author, columns in by_author.items():
        uses = {table.found[at].use for at in columns}
        is_priced = all(table.parsed[at].has("chance", "odds", "percent") for at in columns)
        if author and not ({Use.P1, Use.P2} <= uses and (is_priced or Use.PX in uses)):
            table.drop(columns)


def _settle_results(table: Findings) -> None:
    flags = table.columns(Use.WON1, Use.WONX, Use.WON2)
    if len(flags) < 3:
        table.found.update({at: Finding(Use.OUTCOME) for at in flags[:1]})
        table.drop(flags[1:])
    if table.columns(Use.HOME_GOALS):
        table.drop(table.columns(Use.SCORE))
    if table.columns(Use.SCORE, Use.HOME_GOALS, Use.WON1) and not table.columns(Use.VENUE):
        # Beside goals, "Result" may be a margin, or how a bet or a tip came out.
        table.drop(at for at in table.columns(Use.OUTCOME) if not _names_outcomes(table, at))
    if awaits_outcomes(table.sheet):  # so "Resolved" says only whether there is one
        table.drop(at for at in table.columns(Use.OUTCOME) if table.parsed[at].has("known"))
    stated = table.columns(Use.OUTCOME, Use.AMOUNT, Use.SCORE, Use.HOME_GOALS)
    judged = [at for at in table.columns(Use.OUTCOME) if table.parsed[at].has("correct")]
    if len(stated) > len(judged):
        table.drop(judged)


def teams_in(sheet: Sheet, columns_for: Callable[[Use], Sequence[int]]) -> set[str]:
    """Folded."""

    def texts(*uses: Use) -> set[str]:
        return {text for use in uses for at in columns_for(use) for text in sheet.column(at)}

    paired = (side for text in texts(Use.MATCH) for side in sides_in(text) or ())
    return set(map(fold, (*texts(Use.HOME, Use.AWAY, Use.LOSER), *paired)))


def awaits_outcomes(sheet: Sheet) -> bool:
    """Whether a column is headed for them, and has none yet."""
    return any(
        heading.concepts == {"outcome"} and all(map(is_not_known, sheet.column(at)))
        for at, heading in enumerate(sheet.parsed)
    )


def _names_outcomes(table: Findings, at: int) -> bool:
    values = Values(table.sheet, at)
    said = set(map(word_in, values.sample))
    if table.parsed[at].has("winner"):
        return True
    return said.isdisjoint(CAME_OFF | FAILED) and (
        not values.look_like("number") or said <= {"1", "2"}
    )


def _is_a_rating(table: Findings, at: int) -> bool:
    heading = table.parsed[at]
    return heading.concepts - {"percent"} == {"confidence"} and not heading.has_unknown_words


def _settle_chances(table: Findings) -> None:
    for at in () if table.columns(Use.AWAY, Use.LOSER, Use.MATCH) else table.columns(Use.TIP):
        if Values(table.sheet, at).look_like("percent"):
            table.found[at] = Finding(Use.PROBABILITY)
    ratings = [at for at in table.columns(Use.PROBABILITY) if _is_a_rating(table, at)]
    others = (at for at in table.columns(Use.PROBABILITY, Use.P1) if at not in ratings)
    if any(not table.parsed[at].author for at in others):
        table.drop(ratings)  # beside one's own chance, it says how good that is felt to be
    chances = table.columns(Use.PROBABILITY)
    if any(table.parsed[at].is_of_rain for at in chances):
        table.drop(table.columns(Use.TIP, Use.AGAINST))  # the chance says it all
    if any(not table.found[at].is_guess for at in chances):
        # Beside a plain chance, "Rain forecast" is as likely an amount.
        table.drop(
            at for at in chances if table.found[at].is_guess and table.parsed[at].has("rain")
        )


def _one_of_each(found: dict[int, Finding]) -> dict[int, Finding]:
    certain = {finding.use for finding in found.values() if not finding.is_guess}
    kept: dict[int, Finding] = {}
    for at, finding in sorted(found.items()):
        is_second = any(each.use is finding.use for each in kept.values())
        if finding.use in REPEATABLE:
            kept[at] = finding
        elif finding.is_guess and finding.use in certain and finding.use is not Use.AMOUNT:
            continue
        elif finding.use in _ASKED_IF_REPEATED or not is_second:
            kept[at] = finding
    return kept
