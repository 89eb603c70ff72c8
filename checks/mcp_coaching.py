"""Each everyday request is one call after the briefing, and each reply is short."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import pytest
from assistant import LEVELS, Assistant, database, day, example, exercises_of, over_stdio, size, with_sam
from serving import cli

BUDGET = 4_000
SQUAT, BENCH = "barbell-back-squat", "barbell-bench-press"
EXPORTS = Path(__file__).parent.parent.parent / "shared/data/exports"


def ago(days: int) -> str:
    return (date.today() - timedelta(days)).isoformat()


def once(assistant: Assistant, tool: str, /, **arguments: Any) -> Any:
    reply = assistant.ask(tool, **arguments)
    assert size(reply) <= BUDGET, f"{tool} {arguments}: {size(reply)} bytes"
    return reply


@pytest.fixture
def sam(tmp_path: Path) -> Iterator[Assistant]:
    """Fifteen weeks of the same bench press and a rising squat, and a programme from next Monday."""
    with with_sam(tmp_path, unit="lb") as assistant:
        for week in range(15):
            sets = [
                {"exercise_id": BENCH, "count": 3, "reps": 5, "load_lb": 185},
                {"exercise_id": SQUAT, "count": 3, "reps": 5, "load_lb": 375 if week == 0 else 275 - 5 * week},
            ]
            assistant.ask("log_workout", date=ago(2 + 7 * week), sets=sets)
        once(assistant, "create_programme", programme={"start": day(0)})
        yield assistant


def week(assistant: Assistant, number: int) -> list[Any]:
    return list(assistant.ask("get_plan", week=number, detail=True)["weeks"][0]["workouts"])


def test_what_should_i_do_today_in_30_minutes(sam: Assistant) -> None:
    suggested = once(sam, "suggest_workout", minutes=30)
    assert suggested["date"] == once(sam, "get_briefing")["today"] and 20 <= suggested["minutes"] <= 30
    assert any("load_lb" in sets for block in suggested["blocks"] for sets in block["sets"])
    [stored] = once(sam, "create_workout_plan", workouts=[suggested])["workouts"]
    assert exercises_of(sam.ask("get_plan", workout_id=stored["id"], detail=True)) == exercises_of(suggested)


def test_move_wednesday_to_thursday(sam: Assistant) -> None:
    wednesday = week(sam, 1)[1]
    reply = once(sam, "change_programme", changes=[{"move": {"from": day(2), "to": day(3)}}])
    assert reply["sessions"] == [{"id": wednesday["id"], "date": day(3), "moved_from": day(2)}]


def test_i_have_only_dumbbells_next_week(sam: Assistant) -> None:
    kit = {"available": ["dumbbells"], "from": day(0), "until": day(6)}
    reply = once(sam, "change_programme", changes=[{"equipment": kit}])
    assert [each["date"] for each in reply["sessions"][:3]] == [day(0), day(2), day(4)]
    assert not any("barbell" in id for each in week(sam, 1) for id in exercises_of(each))
    assert SQUAT in exercises_of(week(sam, 2)[0])


def test_i_am_away_for_two_weeks(sam: Assistant) -> None:
    reply = once(sam, "change_programme", changes=[{"pause": {"from": day(7), "until": day(20)}}])
    assert (len(reply["sessions"]) + reply["more"], reply["programme"]["end"]) == (33, day(83 + 14))
    assert [each["date"] for each in week(sam, 2)] == [day(21), day(23), day(25)]


def test_three_triples_at_225_on_monday_only(sam: Assistant) -> None:
    dose = {"exercise": "squat", "on": day(0), "sets": 3, "reps": 3, "load": 225}
    once(sam, "change_programme", changes=[{"dose": dose}])
    lifts = [next(block for block in week(sam, at)[0]["blocks"] if block["type"] == "main") for at in (1, 2)]
    first, second = (block["sets"][0] for block in lifts)
    assert (first["reps"], first["load_lb"], second["reps"]) == (3, 225, 5)


def test_face_pulls_and_no_squats_on_monday_only(sam: Assistant) -> None:
    changes = [{"add": {"exercise": "face pull", "on": day(0)}}, {"remove": {"exercise": "squat", "on": day(0)}}]
    once(sam, "change_programme", changes=changes)
    first, second = (set(exercises_of(week(sam, at)[0])) for at in (1, 2))
    assert (first - second, second - first) == ({"cable-face-pull"}, {SQUAT})


def test_i_was_away_last_month(tmp_path: Path) -> None:
    with with_sam(tmp_path) as assistant:
        assistant.ask("create_programme", programme={"start": day(-35)})
        once(assistant, "change_programme", changes=[{"pause": {"from": day(-35), "until": ago(1)}}])
        assert {each["status"] for each in week(assistant, 1)} == {"planned", "projected"}


def test_stop_after_next_week(sam: Assistant) -> None:
    programme = once(sam, "get_briefing")["programme"]
    assert once(sam, "end_programme", programme_id=programme["id"], until=day(6))["end"] == day(6)
    assert (len(week(sam, 1)), week(sam, 2)) == (3, [])


def test_i_missed_a_session_and_then_weeks(tmp_path: Path) -> None:
    with with_sam(tmp_path) as assistant:
        assistant.ask("create_programme", programme={"start": day(-35)})
        first = week(assistant, 1)[0]
        moved = once(assistant, "change_programme", changes=[{"move": {"from": day(-35), "to": ago(0)}}])
        assert moved["sessions"][0]["id"] == first["id"]
        once(assistant, "change_programme", changes=[{"resume": {"on": day(0)}}])
        assert [each["date"] for each in week(assistant, 1)] == [day(0), day(2), day(4)]


def test_a_set_can_be_confirmed(sam: Assistant) -> None:
    assert "confirmed" in sam.tools["log_workout"]["inputSchema"]["properties"]["sets"]["items"]["properties"]
    logged = once(sam, "log_workout", sets=[{"exercise_id": BENCH, "reps": 1, "load_lb": 950, "confirmed": True}])
    assert logged["warnings"] == []


def test_swap_back_squats_for_front_squats(sam: Assistant) -> None:
    once(sam, "change_programme", changes=[{"swap": {"out": "back squats", "in": "front squats"}}])
    lifts = exercises_of(week(sam, 12)[0])
    assert "barbell-front-squat" in lifts and SQUAT not in lifts


def test_that_was_275_not_375(sam: Assistant) -> None:
    latest = once(sam, "get_briefing")["recent"][0]
    once(sam, "log_workout", workout_id=latest["workout_id"], sets=[{"exercise_id": SQUAT, "load_lb": 275}])
    done = once(sam, "get_briefing")["recent"][0]["exercises"]
    assert [each["sets"] for each in done] == ["3 × 5 at 185 lb", "3 × 5 at 275 lb"]


def test_how_is_my_bench_going(sam: Assistant) -> None:
    reply = once(sam, "get_history", exercise="bench")
    assert reply["stalled"]["since"] == ago(2 + 7 * 14) and reply["trend"]["direction"] == "level"


def test_what_am_i_neglecting(sam: Assistant) -> None:
    reply = once(sam, "get_history")
    main = {"hinge", "vertical_push", "horizontal_pull", "vertical_pull"}
    assert set(reply["neglected_patterns"]) == main | {"lunge", "core"}
    assert [each["id"] for each in reply["stalled"]] == [BENCH]


def test_who_of_my_clients_needs_me(sam: Assistant) -> None:
    for name in ("absent", "hurting", "fine"):
        sam.ask("save_athlete", user_id=name, **LEVELS)
    sam.ask("create_programme", athlete="absent", programme={"start": ago(14)})
    once(sam, "remember", athlete="hurting", text="Sharp pain in my left knee on the stairs.")
    once(sam, "remember", athlete="fine", text="No pain today.")
    assert {each["athlete"] for each in once(sam, "list_attention")["athletes"]} == {"sam", "absent", "hurting"}


def test_notes_and_goals_come_back(sam: Assistant) -> None:
    note = once(sam, "remember", text="Slept badly.")
    goal = once(sam, "remember", exercise="squat", weight=405, by=day(150))
    briefing = once(sam, "get_briefing")
    assert (briefing["journal"][0]["text"], briefing["goals"][0]["id"]) == ("Slept badly.", goal["id"])
    once(sam, "remember", note_id=note["id"])
    assert once(sam, "get_history", journal=True)["notes"] == []
    moved = once(sam, "remember", goal_id=goal["id"], by=day(200))
    assert (moved["goal"], moved["by"]) == (goal["goal"], day(200))
    assert once(sam, "get_history", goals=True)["goals"] == [moved]
    once(sam, "remember", goal_id=goal["id"])
    assert once(sam, "get_history", goals=True)["goals"] == []


def test_every_default_reply_is_short_with_years_of_history(tmp_path: Path) -> None:
    largest = max(EXPORTS.rglob("*.csv"), key=lambda file: file.stat().st_size)
    cli(database(tmp_path), "history", "import", str(largest), "--athlete=sam", "--unit=kg")
    with with_sam(tmp_path) as assistant:
        for at in range(8):
            assistant.ask("remember", text=f"Day {at}: my knee aches. " * 20, date=ago(at))
            assistant.ask("remember", exercise=BENCH, weight=100 + at, by=day(100 + at))
        created = assistant.ask("create_programme", programme={"start": day(0), "builtin": "five-three-one"})
        last = assistant.ask("get_history")["last_date"]
        calls: list[tuple[str, dict[str, Any]]] = [
            ("get_briefing", {}),
            ("get_history", {}),
            ("get_history", {"exercise": BENCH}),
            ("get_history", {"journal": True}),
            ("get_history", {"goals": True}),
            ("get_plan", {}),
            ("get_plan", {"week": 2}),
            ("get_plan", {"from": "2000-01-01", "to": last}),
            ("get_plan", {"programme_id": created["programme"]["id"]}),
            ("suggest_workout", {}),
            ("suggest_workout", {"date": day(0)}),
            ("search_exercises", {"query": "squat"}),
            ("suggest_exercises_for_intent", {"intents": [{"patterns": ["squat"]}]}),
            ("find_substitutes", {"exercise_ids": [SQUAT]}),
            ("list_attention", {}),
            ("plan_group_workout", {"request": example("class.json")}),
            ("prescribe_knee", {"patient": example("knee-patient.json")}),
        ]
        print(max((size(once(assistant, tool, **arguments)), tool) for tool, arguments in calls))
        assert "detail" in assistant.ask("get_plan")["shortened"]
        assert len(assistant.ask("get_plan", detail=True)["workouts"]) == 48


def test_a_list_in_a_string_is_named(tmp_path: Path) -> None:
    with over_stdio(tmp_path) as assistant:
        assert "string" in assistant.refused("change_programme", changes='[{"repeat": {"week": 1}}]')["message"]
