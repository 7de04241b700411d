"""A slice of the simulated class. Its bounds are looser than the full run's figures, as it is small."""

from examples import ROOT


def test_honest_answers_are_accepted_and_mistakes_are_named(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from simulated_class import answers_of_a_class

    answers = list(answers_of_a_class(problems=40, seed=7))
    honest = [each.is_accepted("derived") for each in answers if not each.student.mistake]
    mistaken = [each for each in answers if each.student.mistake and not each.reads_as_the_right_answer]
    named = [each.mark.mistake == each.student.mistake for each in mistaken if each.is_first]
    assert sum(honest) >= 0.997 * len(honest) > 5000
    assert sum(each.is_accepted("derived") for each in mistaken) <= 0.015 * len(mistaken)
    assert sum(named) >= 0.95 * len(named)
