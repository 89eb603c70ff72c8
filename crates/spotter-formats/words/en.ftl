### English. An id with `pattern` in it is a date pattern, as `strftime` takes.

## Shared

language-name = English
care-plan = Care plan
what-to-do = What to do
red-flag = Red flag
pattern-day-month = %-d %b
full-stop = .{" "}
save = Save
red-flags = Red flags
none-of-these = None of these
yes = Yes
no = No
age = Age
height = Height (cm)
weight = Weight (kg)
falls-last-year = Falls in the last year
gender = Gender
notes = Notes
protocol = Protocol
no-visits-yet = No visits yet
clinic = Clinic
reps = Reps
times = Times
remove = Remove
trunk-sway = Trunk sway
hip-sway = Hip sway
knee-alignment = Knee alignment
toe-touch = Toe touch
pattern-date = %-d %b %Y
watch-the-video = Watch the video
visit-name = Visit { $number }

## The clinician's alerts

alerts-had-a-fall = Had a fall
alerts-flaring = Flaring
alerts-an-exercise-is-paused = An exercise is paused
alerts-nothing-logged-since = Nothing logged since
alerts-awaits-signing = Awaits signing
alerts-review-due = Review due
alerts-who-needs-you = Who needs you
alerts-nobody-for-now = Nobody, for now.
alerts-days-exercised-each-week = Days exercised each week
alerts-pain-in-the-exercises = Pain in the exercises
alerts-at-home = At home:{" "}
alerts-they-reported = They reported:{" "}
alerts-nothing-is-logged-yet = Nothing is logged yet.
alerts-followed-up = I have followed this up

## The patient's phone

home-exercises = Home exercises
home-finish = Finish
home-your-physiotherapist = your physiotherapist
home-nobody-watches = Nobody watches this log as you write it. If you are worried, call{" "}
home-stop-your-exercises = Stop your exercises
home-see-a-doctor-today = See a doctor today. For chest pain, trouble breathing, a blackout or signs of a stroke, call an ambulance now.
home-then-call = Then call{" "}
home-until-cleared = . Your exercises come back once they say so.
home-i-have-new-swelling = I have new swelling
home-had-fall = I have had a fall
home-as-usual-or-better = As usual, or better
home-worse = Worse
home-report-it = Report it
home-how-were-morning = How were you this morning?
home-something-else-is-wrong = Something else is wrong
home-after-a-fall-call = After a fall, call{" "}
home-if-hurt = . If you are hurt or hit your head, see a doctor today.
home-stepped-down = Your exercises are a step easier, to let things settle.
home-stepped-up = That went well, so today is a small step up.
home-is-paused = {" "}is paused. Ask your physiotherapist for another.
home-easy = Easy
home-about-right = About right
home-hard = Hard
home-pain = Pain during the exercises, from 0 (none) to 10 (worst)
home-how-hard-were-they = How hard were they?
home-how-did-it-go = How did it go?
home-too-much-pain = Saved. That is too much pain: stop for today. Next time will be easier.
home-saved = Saved. Thank you.

## Correcting or ending a visit

closing-is-void = Void.
closing-is-discharged = Discharged.
closing-answers-corrected = Answers corrected.
closing-confirm-void = Void this visit? That can't be undone.
closing-correct-or-end = Correct or end
closing-correct-the-answers = Correct the answers
closing-discharge = Discharge
closing-why-plan-over = Why the plan is over
closing-also-lift-limits-classes = Also lift its limits on their classes
closing-end-the-plan = End the plan
closing-void-this-visit = Void this visit
closing-why-should-not-count = Why it should not count
closing-void-it = Void it

## The intake

intake-a-doctor-today = A doctor today. A tick puts them on hold at once.
intake-consider-referring = Consider referring. You are asked before any plan is made.
intake-record-it-and-stop = Record it and stop
intake-the-patient = The patient
intake-or-date-of-birth = Or date of birth
intake-which-side = Which side
intake-can-get-down-floor = Can get down to the floor, and up
intake-can-lie-flat = Can lie flat
intake-heart-lung-disease = Has heart or lung disease
intake-conditions-add-record = Conditions to add to their record
intake-those-record-count-already = Those on their record count already. Add a pregnancy or a new hip, with its date, on their Limits page.
intake-pain-and-goals = Pain and goals
intake-pain = Pain in the last week, from 0 (none) to 10 (worst)
intake-three-five-activities-own = Three to five activities of their own, each from 0 (unable) to 10 (as well as ever).
intake-tests = Tests
intake-if-done = , if done
intake-day-visit-not-today = Day of the visit, if not today
intake-activity = Activity { $number }
intake-rating = Rating { $number }

## A patient's page

patient-continue-the-visit = Continue the visit
patient-new-visit = New visit
patient-scores-exercises-here = Scores and exercises will be here.
patient-visits = Visits
patient-doctor-cleared-them-exercise = Has a doctor cleared them to exercise?
patient-hold-red-flag = On hold for a red flag
patient-red-flag-awaits = A red flag awaits you
patient-was-read-notes = This was read from the notes. Answer the red flags
patient-consider-make-plan = Consider it, and make the plan
patient-born = Born { $day }
patient-clear-the-red-flag = Clear the red flag
patient-progress = Progress:{" "}
patient-change-since-visit-before = A change since the visit before is coloured if it is big enough to matter. It may still be within measurement error.
patient-error = error ±
patient-better = Better
patient-mixed = Mixed
patient-steady = Steady
patient-worse = Worse
patient-plan-before-latest = From the plan before to the latest
patient-step-up = Step up
patient-step-down = Step down
patient-replaced = Replaced
patient-keep = Keep

## The clinic's front page

patients-namesake-question = Is this somebody who is on record already?
patients-somebody-new = No, add somebody new
patients-yes = Yes,{" "}
patients-find-patient-gym-member = Find a patient or a gym member
patients-new-patient = New patient
patients-name = Name
patients-reference = Reference (optional)
patients-start-the-questionnaire = Start the questionnaire
patients-they-train-here-find = If they train here, find them instead, so that their classes follow the restrictions.
patients-protocols-and-settings = Protocols and settings
patients-care-plans = Care plans
patients-try-clinician = Try it as the clinician
patients-add-a-clinician = Add a clinician
patients-assessments-are-for-clinicians = Assessments are for clinicians
patients-only-clinician-account-opens = Only a clinician's account opens them. Other staff see a person's restrictions, and never their answers.
patients-visit-few-questions-tests = A visit is a few questions and tests, and ends in a plan to take home.
patients-on-hold = On hold
patients-under-way = Under way
patients-nobody-has-that-name = Nobody has that name.
patients-last-seen =
    { $visits ->
        [1] 1 visit, last on { $day }
       *[other] { $visits } visits, last on { $day }
    }

## The plan

plan-the-plan = The plan
plan-review-day = Review on{" "}
plan-at-home = At home:{" "}
plan-seconds = {" "}seconds
plan-times = {" "}times
plan-up-to-load = , in small steps up to{" "}
plan-down-to = ; down to{" "}
plan-up-to = ; up to{" "}
plan-overruled-by = Overruled by{" "}
plan-ruled-out-since = Ruled out since: don't do this one.
plan-change = Change
plan-sets = Rounds
plan-hold = Hold (s)
plan-load = Load (kg)
plan-days-a-week = Days a week
plan-at-home-up-to = At home, most times
plan-at-home-most-seconds = At home, most seconds
plan-at-home-most-load = At home, most load (kg)
plan-ceilings-follow = If you lower the dose and leave the most at home as it is, that comes down too.
plan-side = Side
plan-your-cue = Your cue
plan-never-step-up-harder = Never step up to a harder exercise at home
plan-save-the-dose = Save the dose
plan-nothing = Nothing
plan-add-an-exercise = Add an exercise
plan-exercise-list-whole-library = Exercise, from the list or the whole library
plan-in-place-of = In place of
plan-overrule-review-say-why = To overrule the review, say why. It is recorded.
plan-review-and-add = Review and add
plan-any-change-needs-new = Any change needs a new sign-off. What was signed is kept.
plan-change-aerobic-work-advice = Change the aerobic work, advice or review date
plan-other-aerobic-work = Other aerobic work
plan-minutes = Minutes (0 for none)
plan-review-on = Review on
plan-your-advice = Your advice
plan-rung = { $name } ({ $dose })

## The questionnaire

questionnaire-why-answers-being-corrected = Why the answers are being corrected
questionnaire-rules-need-squatting-twisting = The rules need squatting, twisting and kneeling: if they never do one, ask how hard it would be.
questionnaire-throw-away-these-answers = Throw away these answers?
questionnaire-discard = Discard
questionnaire-saved-as-you-go = Saved as you go
questionnaire-hong-kong = Hong Kong
questionnaire-united-states = United States
questionnaire-sit-to-stand = 30-second sit-to-stand
questionnaire-use-43-cm-armless = Use a 43 cm armless chair against a wall, with their arms crossed. Count each full stand, and a last one that is over half way. Score 0 if they use their hands. Stand close, and stop if they may fall.
questionnaire-time-is-up = Time
questionnaire-restart = Restart
questionnaire-start = Start
questionnaire-add-stand = +1 stand
questionnaire-stands = Stands
questionnaire-norms = Norms
questionnaire-saved = Saved
questionnaire-saving = Saving…
questionnaire-not-saved-yet = Not saved yet
questionnaire-signed-out = Your sign-in has ended. Your answers are still on this page, and will be saved once you are signed in.
questionnaire-sign-in-again = Sign in, in a new tab
questionnaire-answered = Answered
questionnaire-recommend = Recommend

## A visit's report

report-why = Why
report-stage-one = 1 · Recommended
report-stage-two = 2 · Safety review
report-instead = Instead:
report-difficulty = difficulty
report-scores = Scores
report-koos-higher-is-better = The questionnaire's scores run from 0 to 100, and higher is better: 100 for Pain means no pain.
report-gets-to-the-floor = Gets to the floor
report-lies-flat = Lies flat
report-heart-or-lung-disease = Heart or lung disease
report-conditions = Conditions
report-goals = Goals
report-none = None
report-considered = Considered
report-what-was-entered = What was entered

## The review

review-progress = Progress
review-after-same-day-red = After a same-day red flag no exercise is prescribed or planned until a clinician clears it. The patient should see a doctor today.
review-overrule-choose-another = Overrule it, or choose another
review-refused = The review refused { $name }. Nothing has changed.

## Red flags

screening-consider-referring = Consider referring
screening-there-no-plan-until = There is no plan until you have weighed the red flags below. Their other training goes on.
screening-i-have-considered-them = I have considered them: make the plan
screening-notes-mention-red-flag = The notes mention a red flag. Have you checked that the patient has none?
screening-does-patient-any-these = Does the patient have any of these?
screening-notes-seem-mention = The notes seem to mention:
screening-draft-cant-signed-until = This is a draft, and can't be signed until the red flags are answered.
screening-record-those-ticked-stop = Record those ticked, and stop

## The clinic's settings

settings-on-handouts-and-phones = On handouts and phones
settings-clinic-name = Clinic's name
settings-phone = Phone
settings-stepping-at-home = Stepping at home
settings-pain-effort-out-10 = Pain and effort are out of 10. These are for the plans that you sign from now on.
settings-up-after-many-easy = Up after this many easy sessions
settings-easy-pain-up = Easy is pain up to
settings-and-effort-up-to = and effort up to (easy is 3, about right 6, hard 8)
settings-down-at-pain-over = Down at pain over
settings-list-after-many-steps = On your list after this many steps down
settings-many-days-nothing = or this many days of nothing
settings-protocols = Protocols
settings-open = Open
settings-remove-your-own-version = Remove your own version?
settings-a-protocol-file = A protocol's text. Tap Open beside one, and change its words and numbers, keeping each quotation mark, comma and bracket. Keep its id to replace it, or give a new one to add it. Signed plans stay as they were.
settings-check-and-save = Check and save
settings-back = Back
settings-clinic-settings = Clinic settings

## Signing

signing-red-flag-cleared = Red flag cleared
signing-void = Void
signing-discharged = Discharged
signing-replaced = Replaced
signing-signed-off = Signed off
signing-draft = Draft
signing-not-signed-off = Not signed off
signing-out-of-date = Out of date
signing-handout = Handout
signing-with-a-qr-code = With a QR code
signing-fhir = File for health records (FHIR)
signing-sign-off = Sign off
signing-other-signed-versions = Other signed versions
signing-version = Version { $version }

## Restrictions

restrictions-title = Restrictions
restrictions-none = None.
restrictions-note = Every class, workout and programme leaves out the latest visit's. Coaches see these, and never the answers.

## Logging sets

set-skip = Skip
set-seconds = Seconds
set-effort-rpe = Effort, RPE
set-heart-rate = Heart rate
set-pain = Pain, from 0 (none) to 10 (worst)
set-note = Note
set-delete = Delete
set-save-set = Save set
set-pattern-last-time = Last time, %-d %b:{" "}
set-add-a-set = Add a set
set-add-a-round = Add a round
set-rest = Rest
set-stop-for-today = That is too much pain: stop for today. Next time will be easier.
set-unit-reps = {" "}reps
set-unit-rep = {" "}rep
set-unit-times = {" "}times
set-unit-time = {" "}time
set-unit-hold = {" "}s hold
set-unit-seconds = {" "}s

## A personal link

link-hello = Hello,{" "}
link-yours-alone = This link is yours alone. It keeps you signed in here, with no password.
link-signs-out = whoever is signed in here now will be signed out
link-open-my-training = Open my training
link-your-link = Your link

## Errors and warnings are in English. By code, the gist that stands in front of one

gist = {""}

## The handout

handout-unsigned = DRAFT, not signed.{" "}
handout-unscreened = DRAFT, not signed. Don't start these exercises until your physiotherapist has asked you about warning signs and given you a new sheet.
handout-superseded = A newer sheet has replaced this one. Don't follow it: ask your physiotherapist for the new one.
handout-voided = This sheet was made in error. Don't follow it: ask your physiotherapist.
handout-ruled-out = Don't do this one. It has been ruled out since this sheet was made. Ask your physiotherapist for another.
handout-rules-changed = The advice has changed since this was signed. Ask your physiotherapist to check it.
handout-days-differ = Each one says how many days to do it. Rest a minute between rounds.
handout-chart = Tick a box each day that you exercise.
handout-pace = Build up, or ease off
handout-stop = Stop and see a doctor
handout-print = Print
handout-back = Back
handout-scan = Scan to tick on your phone
handout-week = Week { $week }
handout-review = Review: { $day }
handout-signed = Signed by { $name }
handout-phone = Phone { $phone }
handout-schedule = Do these { $days }. Rest a minute between rounds.
handout-schedule-spread = Do these { $days }, with a day off between. Rest a minute between rounds.

## A plan in a patient's words

emergency = For chest pain, fainting or trouble breathing, call an ambulance.
dose =
    { $sets ->
        [1] { $round }, 1 round{ $load }.
       *[other] { $round }, { $sets } rounds{ $load }.
    }
dose-seconds = { $seconds } seconds
dose-times = { $reps } times
dose-hold = Hold for { $seconds } seconds
dose-holds = Hold { $seconds } seconds, { $reps } times
dose-load = , with { $load }
sides-left-only = {" "}Left side only.
sides-right-only = {" "}Right side only.
sides-left-leg-first = {" "}Each leg, left first.
sides-right-leg-first = {" "}Each leg, right first.
sides-each-leg = {" "}Each leg.
sides-each = {" "}Each side.
aerobic = { $name }: { $minutes } minutes, { $days }.
ceiling-load = {" "}Build up to { $most } times, then in small steps to { $load }.
ceiling-seconds = {" "}Build up to { $most } seconds.
ceiling-times = {" "}Build up to { $most } times.
stepping-up = After { $sessions } easy days with pain of { $pain } or less, do 2 more a round, hold 5 seconds longer or add a little weight.
days-a-week =
    { $days ->
        [1] 1 day a week
        [7] every day
       *[other] { $days } days a week
    }
