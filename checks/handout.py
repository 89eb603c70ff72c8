"""Prints care plans' handouts with Chromium, in both languages and on both paper sizes.

A drafted plan must take one page. The longest that a clinician can sign may take more, but must lose no word.
Every QR code must scan.

Usage: SPOTTER=path/to/spotter python checks/handout.py [FOLDER to keep the PDFs in]
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

NAME = "Margaret Featherstonehaugh-Wong 黃陳美玲 " * 4
CLINIC = ["--name", "Kowloon Tong Physiotherapy and Rehabilitation Centre", "--phone", "+852 5550 0100"]
SITE = "https://physiotherapy.kowloon-tong.example"
LAST_WORDS = {"en": "clinically validated", "zh-Hant": "臨床驗證"}
PAPERS = ["A4", "letter"]
PATIENTS_A_PROTOCOL = 8
CONDITIONS = [[], [], ["osteoporosis"], ["osteoporosis_with_fracture"], ["falls_risk"], ["hypertension"]]

# Moderate on every check, so that each exercise carries all the modifications that it can.
KNEE = json.loads(Path("examples/knee-patient.json").read_text())
KNEE["answers"]["sp5"] = 3
KNEE |= {"name": NAME, "side": "right", "red_flags": []}
# The three with four modifications each, beside the longest instructions.
KNEE_REVIEW = ["review", "-", "--exercises", "split-squat,reverse-lunge,step-up,kneeling-side-plank"]

MOST_EXERCISES, MOST_CHARACTERS, MOST_PAGES = 12, 300, 3
LONGEST_CUE = ("Keep your knee over your second toe, and breathe out as you rise. " * 5)[:MOST_CHARACTERS]


def run(*command: str | Path, stdin: Any = None) -> str:
    done = subprocess.run(command, input=json.dumps(stdin), capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed: {done.stdout}{done.stderr}")
    return done.stdout


def patient(protocol: dict[str, Any], rng: random.Random) -> dict[str, Any]:
    def result(test: dict[str, Any]) -> int | bool:
        if test.get("yes_no"):
            return rng.random() < 0.5
        least, most = map(int, test["range"])
        return rng.randint(least, most if rng.random() < 0.3 else least + max(2, (most - least) // 4))

    tests = {test["id"]: result(test) for test in protocol["tests"] if test["required"]}
    return (KNEE if protocol.get("knee_stages") else {"tests": tests}) | {
        "protocol": protocol["id"],
        "name": NAME,
        "side": "right",
        "red_flags": [],
        "demographics": {"age": rng.randint(60, 88), "gender": "female", "height_cm": 158, "weight_kg": 80},
        "pain": rng.randint(1, 7),
        "falls_last_year": rng.choice([0, 0, 2]),
        "can_get_to_floor": rng.random() < 0.6,
        "conditions": rng.choice(CONDITIONS),
        "goals": [{"activity": words[0]} for words in rng.sample(list(protocol["own_goals"].values()), 3)],
    }


class Clinic:
    def __init__(self, folder: Path, database: Path, tab: Page) -> None:
        self.folder, self.database, self.tab = folder, database, tab
        self.page = folder / "handout.html"
        self.faults: list[str] = []

    def rehab(self, *arguments: str | Path, stdin: Any = None) -> Any:
        return json.loads(run(os.environ["SPOTTER"], "--json", "--db", self.database, "rehab", *arguments, stdin=stdin))

    def wordiest(self, protocol: dict[str, Any]) -> dict[str, Any]:
        """Of some random patients, the one whose drafted handout has the most text."""

        def length(intake: dict[str, Any]) -> int:
            self.rehab("prescribe", "-", "--handout", self.page, stdin=intake)
            self.tab.set_content(self.page.read_text())
            return len(self.tab.inner_text("body"))

        rng = random.Random(1)
        return max((patient(protocol, rng) for _ in range(PATIENTS_A_PROTOCOL)), key=length)

    def save(self, athlete: str, command: list[str], intake: dict[str, Any]) -> None:
        # Two patients with one name would be queried.
        self.rehab(*command, "--athlete", athlete, "--new", stdin=intake | {"name": NAME + athlete})

    def lengthen(self, athlete: str) -> None:
        """Fills the plan with exercises, and gives each the longest cue."""
        plan = self.rehab("show", "--athlete", athlete)["result"]
        given = [each["exercise_id"] for each in plan["final_prescription"]]
        others = [each["id"] for each in self.rehab("exercises") if each["id"] not in given and each["difficulty"] < 5]
        added = others[: MOST_EXERCISES - len(given)]
        changes: list[dict[str, Any]] = [{"add": each, "overrule": "Done well in the clinic."} for each in added]
        changes += [{"dose": each, "set": {"cue": LONGEST_CUE, "days_per_week": 7}} for each in given + added]
        self.rehab("change", "-", "--athlete", athlete, stdin={"changes": [*changes, {"advice": LONGEST_CUE}]})

    def check(self, name: str, language: str, paper: str, most_pages: int, link: str | None = None) -> None:
        pdf = self.folder / f"{name}-{language}-{paper}.pdf"
        self.tab.set_content(self.page.read_text().replace("@page {", f"@page {{ size: {paper};"))
        self.tab.pdf(path=pdf, prefer_css_page_size=True)
        text = run("pdftotext", "-raw", pdf, "-")
        pages = text.count("\f")
        written = "".join(self.tab.locator("body > *").all_inner_texts())
        lost = Counter(filter(str.isalnum, written)) - Counter(text)
        faults = [f"takes {pages} pages"] * (pages > most_pages)
        faults += ["is cut off"] * bool(lost or LAST_WORDS[language].replace(" ", "") not in "".join(text.split()))
        if link:
            run("pdftoppm", "-gray", "-r", "200", "-f", str(pages), "-singlefile", pdf, self.folder / "last")
            scan = subprocess.run(
                ["zbarimg", "--nodbus", "--raw", self.folder / "last.pgm"], capture_output=True, check=False
            )
            faults += ["has no QR code that scans to its link"] * (scan.stdout.decode().strip() != link)
        self.faults += [f"{pdf.stem} {fault}" for fault in faults]
        print(f"{pdf.stem}: {pages} page{'s' * (pages > 1)}")

    def check_signed(self, athlete: str, most_pages: int = 1) -> None:
        self.rehab("sign", "--athlete", athlete)
        for language in LAST_WORDS:
            made = self.rehab("handout", self.page, "--athlete", athlete, "--lang", language, "--public-url", SITE)
            for paper in PAPERS:
                self.check(athlete, language, paper, most_pages, made["link"])


def main(clinic: Clinic) -> None:
    clinic.rehab("settings", *CLINIC)
    for language, (name, red_flags) in product(LAST_WORDS, {"unsigned": list[str](), "unscreened": None}.items()):
        clinic.rehab(*KNEE_REVIEW, "--lang", language, "--handout", clinic.page, stdin=KNEE | {"red_flags": red_flags})
        for paper in PAPERS:
            clinic.check(name, language, paper, 1)
    clinic.save("modified", KNEE_REVIEW, KNEE)
    clinic.check_signed("modified")
    for protocol in clinic.rehab("protocols")["protocols"]:
        whole = clinic.rehab("protocols", "--show", protocol["id"])
        clinic.save(protocol["id"], ["prescribe", "-"], clinic.wordiest(whole))
        clinic.check_signed(protocol["id"])
    clinic.save("longest", KNEE_REVIEW, KNEE)
    clinic.lengthen("longest")
    clinic.check_signed("longest", MOST_PAGES)
    if clinic.faults:
        sys.exit("\n".join(clinic.faults))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch).resolve()
        main(Clinic(folder, Path(scratch) / "spotter.db", browser.new_page()))
