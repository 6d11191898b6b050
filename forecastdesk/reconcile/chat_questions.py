"""Which day or prediction a line of a chat is about, and its tip."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from forecastdesk.model.beliefs import Belief
from forecastdesk.model.deadlines import has_closed
from forecastdesk.model.messages import TIME_SIGN, Message
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.series import Series
from forecastdesk.reconcile.ballots import Ballot, for_a_message, headline
from forecastdesk.reconcile.found_tips import FoundTip
from forecastdesk.text import ballot_lines, chat_doubts, chat_lines

_A_WEEK = timedelta(days=7)


class Questions:
    def __init__(self, series: Series, entries: Sequence[Entry], ballots: Sequence[Ballot]) -> None:
        self._series, self._entries, self._ballots = series, entries, ballots

    def is_a_label(self, words: str) -> bool:
        label = fold(chat_lines.cleaned(words))
        return any(label in ballot_lines.labels_of(each.question) for each in self._entries)

    def _answered_ballot(self, message: Message) -> Ballot | None:
        """The one of which the message is a filled-in copy."""
        if "\n" not in message.text:
            return None
        title, lines = self._series.title, message.text.splitlines()
        headed = (each for each in self._ballots if headline(title, each.name) in lines)
        return next(
            headed,
            for_a_message(self._ballots, message.sent) if TIME_SIGN in message.text else None,
        )

    def _may_be_meant(self, sent: datetime | None, ballot: Ballot | None) -> dict[Question, Entry]:
        """On a ballot, Monday is that ballot's, even if it has closed."""

        def is_near(question: Question) -> bool:
            if sent is None:
                return True
            is_this_week = ballot is None and question.cutoff < sent + _A_WEEK
            return not has_closed(question, sent) and bool(question.title or is_this_week)

        near = [entry for entry in self._entries if is_near(entry.question)]
        return {entry.question: entry for entry in (*near, *(ballot.all_entries if ballot else ()))}

    def tip_in(self, message: Message, line: str) -> FoundTip | None:
        """In a chat, loose words or a lone weekday are no sure sign. In a grid, they are."""
        sent, ballot = message.sent, self._answered_ballot(message)
        near = self._may_be_meant(sent, ballot)
        named = ballot_lines.named_in(line, list(near), sent and self._series.day_of(sent))
        if named.is_exact and not self._belief(named.tip, named.questions[0])[0]:
            loose = ballot_lines.loosely_named_in(line, list(near))
            named = loose if loose.questions or not (ballot and named.tip) else named
        if len(named.questions) != 1:
            several = FoundTip(message, line, doubt="It fits several questions.")
            return several if named.questions else None
        [question] = named.questions
        belief, doubt = self._belief(named.tip, question)
        if sent:
            doubt = doubt or chat_doubts.of_a_lone_figure(named.tip)
        is_sure = not sent or (named.is_exact and (ballot or question.title))
        doubt = doubt or ("" if is_sure else chat_doubts.TALK)
        return FoundTip(message, line, near[question], belief, doubt, figure=named.tip)

    def _belief(self, text: str, question: Question) -> tuple[Belief | None, str]:
        return chat_lines.bare_belief(text, question, self._series.pick_confidence)
