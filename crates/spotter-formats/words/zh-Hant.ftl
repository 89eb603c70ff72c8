### Traditional Chinese. An id with `pattern` in it is a date pattern, as `strftime` takes.

## Shared

language-name = 中文
care-plan = 家居運動
what-to-do = 怎麼辦
red-flag = 危險徵兆
pattern-day-month = %-m月%-d日
full-stop = 。
save = 儲存
red-flags = 危險徵兆
none-of-these = 以上皆沒有
yes = 是
no = 否
age = 年齡
height = 身高（厘米）
weight = 體重（公斤）
falls-last-year = 過去一年跌倒次數
gender = 性別
notes = 備註
protocol = 治療方案
no-visits-yet = 尚未有評估
clinic = 診所
reps = 次數
times = 次數
remove = 移除
trunk-sway = 軀幹搖晃
hip-sway = 髖部搖晃
knee-alignment = 膝部排列
toe-touch = 觸趾測試
pattern-date = %Y年%-m月%-d日
watch-the-video = 觀看影片
visit-name = 第 { $number } 次評估

## The clinician's alerts

alerts-had-a-fall = 曾跌倒
alerts-flaring = 症狀加劇
alerts-an-exercise-is-paused = 有運動已暫停
alerts-nothing-logged-since = 沒有紀錄，自
alerts-awaits-signing = 有待簽核
alerts-review-due = 到期覆診
alerts-who-needs-you = 需要跟進的病人
alerts-nobody-for-now = 暫時沒有。
alerts-days-exercised-each-week = 每星期運動天數
alerts-pain-in-the-exercises = 運動時的痛楚
alerts-at-home = 家居運動：
alerts-they-reported = 病人報告：
alerts-nothing-is-logged-yet = 尚未有紀錄。
alerts-followed-up = 我已跟進

## The patient's phone

home-exercises = 家居運動
home-finish = 完成
home-your-physiotherapist = 物理治療師
home-nobody-watches = 沒有人會即時查看這些紀錄。如有疑慮，請致電
home-stop-your-exercises = 請停止運動
home-see-a-doctor-today = 請即日求醫。如有胸痛、呼吸困難、昏厥或中風徵狀，請立即叫救護車。
home-then-call = 之後請致電
home-until-cleared = 。待他們確認後，才會恢復運動。
home-i-have-new-swelling = 我有新的腫脹
home-had-fall = 我曾跌倒
home-as-usual-or-better = 和平時一樣或較好
home-worse = 較差
home-report-it = 報告
home-how-were-morning = 你今早感覺如何？
home-something-else-is-wrong = 我有其他不適
home-after-a-fall-call = 跌倒後請致電
home-if-hurt = 。如有受傷或撞到頭部，請即日求醫。
home-stepped-down = 運動已減輕一級，讓身體緩和下來。
home-stepped-up = 上次做得很好，今天稍為加量。
home-is-paused = 已暫停，請向物理治療師查詢替代運動。
home-easy = 輕鬆
home-about-right = 剛好
home-hard = 吃力
home-pain = 運動時的痛楚：0 為無痛，10 為最痛
home-how-hard-were-they = 運動有多吃力？
home-how-did-it-go = 做得怎樣？
home-too-much-pain = 已儲存。這樣太痛了，今天請停止，下次會減量。
home-saved = 已儲存，謝謝。

## Correcting or ending a visit

closing-is-void = 已作廢。
closing-is-discharged = 療程已完結。
closing-answers-corrected = 答案已更正。
closing-confirm-void = 確定作廢這次評估？此操作不能還原。
closing-correct-or-end = 更正或結束
closing-correct-the-answers = 更正答案
closing-discharge = 完結療程
closing-why-plan-over = 完結原因
closing-also-lift-limits-classes = 同時解除課堂的活動限制
closing-end-the-plan = 結束計劃
closing-void-this-visit = 作廢這次評估
closing-why-should-not-count = 作廢原因
closing-void-it = 作廢

## The intake

intake-a-doctor-today = 須即日求醫。一經剔選，即時暫停所有運動。
intake-consider-referring = 考慮轉介。制定計劃前會請你確認。
intake-record-it-and-stop = 記錄並停止評估
intake-the-patient = 病人資料
intake-or-date-of-birth = 或出生日期
intake-which-side = 患側
intake-can-get-down-floor = 能坐到地上再起身
intake-can-lie-flat = 能平躺
intake-heart-lung-disease = 患有心臟或肺部疾病
intake-conditions-add-record = 加入紀錄的健康狀況
intake-those-record-count-already = 紀錄上已有的狀況會自動計算在內。懷孕或髖關節置換須連同日期，在其「Limits」頁加入。
intake-pain-and-goals = 痛楚及目標
intake-pain = 過去一星期的痛楚：0 為無痛，10 為最痛
intake-three-five-activities-own = 病人自選三至五項活動，每項由 0（做不到）至 10（一如以往）評分。
intake-tests = 測試
intake-if-done = （選填）
intake-day-visit-not-today = 評估日期（如非今天）
intake-activity = 活動 { $number }
intake-rating = 評分 { $number }

## A patient's page

patient-continue-the-visit = 繼續評估
patient-new-visit = 新評估
patient-scores-exercises-here = 分數及運動處方會在這裏顯示。
patient-visits = 評估紀錄
patient-doctor-cleared-them-exercise = 醫生是否已確認可以運動？
patient-hold-red-flag = 因危險徵兆而暫停
patient-red-flag-awaits = 有危險徵兆待你處理
patient-was-read-notes = 此徵兆讀自備註。請回答危險徵兆
patient-consider-make-plan = 考慮此徵兆，然後制定計劃
patient-born = { $day }出生
patient-clear-the-red-flag = 解除危險徵兆
patient-progress = 進度：
patient-change-since-visit-before = 與上次評估相比，具臨床意義的變化會以顏色標示，但仍可能在量度誤差之內。
patient-error = 誤差 ±
patient-better = 好轉
patient-mixed = 有好有壞
patient-steady = 穩定
patient-worse = 轉差
patient-plan-before-latest = 由上次計劃至最新計劃
patient-step-up = 進階
patient-step-down = 退階
patient-replaced = 已更換
patient-keep = 保持

## The clinic's front page

patients-namesake-question = 這是已有紀錄的人嗎？
patients-somebody-new = 不是，新增另一人
patients-yes = 是，
patients-find-patient-gym-member = 搜尋病人或會員
patients-new-patient = 新病人
patients-name = 姓名
patients-reference = 編號（選填）
patients-start-the-questionnaire = 開始問卷
patients-they-train-here-find = 如果病人已是會員，請用搜尋，課堂才會遵守其活動限制。
patients-protocols-and-settings = 方案及設定
patients-care-plans = 運動治療計劃
patients-try-clinician = 以治療師身分試用
patients-add-a-clinician = 新增治療師
patients-assessments-are-for-clinicians = 評估只供治療師查閱
patients-only-clinician-account-opens = 只有治療師的帳戶可以開啟評估。其他員工只看到活動限制，看不到問卷答案。
patients-visit-few-questions-tests = 每次評估包括問題及測試，然後制定家居運動計劃。
patients-on-hold = 已暫停
patients-under-way = 填寫中
patients-nobody-has-that-name = 找不到這個名字。
patients-last-seen = { $visits } 次評估，最近於 { $day }

## The plan

plan-the-plan = 運動計劃
plan-review-day = 覆診日期：
plan-at-home = 家居範圍：
plan-seconds = {" "}秒
plan-times = {" "}次
plan-up-to-load = ，最重{" "}
plan-down-to = ；可退至
plan-up-to = ；可進至
plan-overruled-by = 推翻覆核者：
plan-ruled-out-since = 其後已不適用：請勿做這項運動。
plan-change = 更改
plan-sets = 組數
plan-hold = 停留（秒）
plan-load = 負重（公斤）
plan-days-a-week = 每星期天數
plan-at-home-up-to = 家居上限（次）
plan-at-home-most-seconds = 家居上限（秒）
plan-at-home-most-load = 家居負重上限（公斤）
plan-ceilings-follow = 如調低份量而不改家居上限，上限會隨之調低。
plan-side = 左右
plan-your-cue = 你的提示
plan-never-step-up-harder = 在家不要進階至較難的運動
plan-save-the-dose = 儲存份量
plan-nothing = 不取代
plan-add-an-exercise = 加入運動
plan-exercise-list-whole-library = 運動（可從清單或整個運動庫選擇）
plan-in-place-of = 取代
plan-overrule-review-say-why = 如要推翻覆核，請說明理由。理由會被記錄。
plan-review-and-add = 覆核並加入
plan-any-change-needs-new = 任何更改都須重新簽核。已簽核的版本會保留。
plan-change-aerobic-work-advice = 更改帶氧運動、建議或覆診日期
plan-other-aerobic-work = 改做其他帶氧運動
plan-minutes = 分鐘（0 即不做）
plan-review-on = 覆診日期
plan-your-advice = 你的建議
plan-rung = { $name }

## The questionnaire

questionnaire-why-answers-being-corrected = 更正原因
questionnaire-rules-need-squatting-twisting = 規則需要「蹲下」、「扭轉」及「跪下」的答案；如病人從不做，請問他做起來會有多困難。
questionnaire-throw-away-these-answers = 確定捨棄這些答案？
questionnaire-discard = 捨棄
questionnaire-saved-as-you-go = 邊填邊儲存
questionnaire-hong-kong = 香港
questionnaire-united-states = 美國
questionnaire-sit-to-stand = 30 秒坐立測試
questionnaire-use-43-cm-armless = 使用靠牆、高 43 厘米的無扶手椅子，雙手交叉胸前。每次完全站直計一次；最後一次如已站起過半亦計算在內。如需用手撐，記 0 分。站在病人身旁，如有跌倒危險即停止。
questionnaire-time-is-up = 時間到
questionnaire-restart = 重新開始
questionnaire-start = 開始
questionnaire-add-stand = 加一次
questionnaire-stands = 坐立次數
questionnaire-norms = 常模
questionnaire-saved = 已儲存
questionnaire-saving = 儲存中…
questionnaire-not-saved-yet = 尚未儲存
questionnaire-signed-out = 你的登入已過期。答案仍在本頁，重新登入後便會儲存。
questionnaire-sign-in-again = 在新分頁登入
questionnaire-answered = 已作答
questionnaire-recommend = 建議運動

## A visit's report

report-why = 理據（英文）
report-stage-one = 第一階段：建議
report-stage-two = 第二階段：安全覆核
report-instead = 改為：
report-difficulty = 難度
report-scores = 分數
report-koos-higher-is-better = 問卷分數由 0 至 100，越高越好：疼痛 100 分即沒有痛楚。
report-gets-to-the-floor = 能坐到地上
report-lies-flat = 能平躺
report-heart-or-lung-disease = 心臟或肺部疾病
report-conditions = 健康狀況
report-goals = 目標
report-none = 沒有
report-considered = 已考慮
report-what-was-entered = 已輸入的資料

## The review

review-progress = 進度
review-after-same-day-red = 出現須即日處理的危險徵兆後，在治療師解除前不會處方或安排任何運動。病人應即日求醫。
review-overrule-choose-another = 推翻覆核，或另選運動
review-refused = 覆核不通過「{ $name }」，處方維持不變。

## Red flags

screening-consider-referring = 請考慮轉介
screening-there-no-plan-until = 在你衡量以下危險徵兆之前，不會制定計劃。其他訓練照常。
screening-i-have-considered-them = 我已考慮，請制定計劃
screening-notes-mention-red-flag = 備註提及危險徵兆。你是否已確認病人沒有任何危險徵兆？
screening-does-patient-any-these = 病人有沒有以下情況？
screening-notes-seem-mention = 備註似乎提及：
screening-draft-cant-signed-until = 這是草稿，回答危險徵兆之前不能簽核。
screening-record-those-ticked-stop = 記錄已選項目並停止

## The clinic's settings

settings-on-handouts-and-phones = 單張及手機上的資料
settings-clinic-name = 診所名稱
settings-phone = 電話
settings-stepping-at-home = 家居加減量
settings-pain-effort-out-10 = 痛楚及吃力程度以 10 分為滿分。以下設定適用於此後簽核的計劃。
settings-up-after-many-easy = 連續多少次輕鬆便加量
settings-easy-pain-up = 輕鬆指痛楚不超過
settings-and-effort-up-to = 及吃力程度不超過（輕鬆 3、剛好 6、吃力 8）
settings-down-at-pain-over = 痛楚超過多少便減量
settings-list-after-many-steps = 連續減量多少次便列入跟進
settings-many-days-nothing = 或多少天沒有紀錄
settings-protocols = 治療方案
settings-open = 開啟
settings-remove-your-own-version = 確定移除你的版本？
settings-a-protocol-file = 方案內容。按方案旁的按鈕開啟，然後修改文字和數字，引號、逗號和括號須保留。保留 id 即修改該方案，改用新 id 即新增方案。已簽核的計劃不受影響。
settings-check-and-save = 檢查並儲存
settings-back = 返回
settings-clinic-settings = 診所設定

## Signing

signing-red-flag-cleared = 危險徵兆已解除
signing-void = 已作廢
signing-discharged = 療程已完結
signing-replaced = 已被取代
signing-signed-off = 已簽核
signing-draft = 草稿
signing-not-signed-off = 未簽核
signing-out-of-date = 已不適用
signing-handout = 運動單張
signing-with-a-qr-code = 附二維碼
signing-fhir = 病歷系統檔案（FHIR）
signing-sign-off = 簽核
signing-other-signed-versions = 其他已簽核的版本
signing-version = 第 { $version } 版

## Restrictions

restrictions-title = 活動限制
restrictions-none = 沒有。
restrictions-note = 所有課堂及訓練計劃都會避開最近一次評估的限制。教練只看到限制，看不到問卷答案。

## Logging sets

set-skip = 略過
set-seconds = 秒數
set-effort-rpe = 吃力程度
set-heart-rate = 心率
set-pain = 痛楚：0 為無痛，10 為最痛
set-note = 備註
set-delete = 刪除
set-save-set = 儲存
set-pattern-last-time = 上次（%-m月%-d日）：
set-add-a-set = 加一組
set-add-a-round = 加一組
set-rest = 休息
set-stop-for-today = 這樣太痛了，今天請停止，下次會減量。
set-unit-reps = {" "}次
set-unit-rep = {" "}次
set-unit-times = {" "}次
set-unit-time = {" "}次
set-unit-hold = {" "}秒
set-unit-seconds = {" "}秒

## A personal link

link-hello = 你好，
link-yours-alone = 此連結只供你使用。開啟後會保持登入，無需密碼。
link-signs-out = 現時在此登入的人會被登出
link-open-my-training = 開啟我的運動
link-your-link = 你的連結

## Errors and warnings are in English. By code, the gist that stands in front of one

gist =
    { $code ->
        [age_mismatch] 年齡與出生日期不符，以出生日期為準。
        [already_prescribed] 這項運動已在處方之內。
        [assess_again] 上次評估發現危險徵兆，請先重新評估。
        [assumed] 有背景資料未填，已當作沒有跌倒或困難。
        [awaits_signing] 有待治療師簽核。
        [barred] 此運動違反病人本身的限制，須先解除限制。
        [goal_uncovered] 有治療目標未有運動涵蓋。
        [higher_norm] 未有註明性別，採用較高的坐立測試常模。
        [implausible] 有數值看來不合理，請核對。
        [measure_worse] 有一項指標轉差，請查問。
        [missing_answer] 有項目未填，已按保守原則處理。
        [missing_field] 有必填的資料未填，例如年齡或出生日期。
        [missing_score] 有部分作答不足一半，已當作最差處理。
        [no_norm_for_age] 60 歲以下沒有常模，採用美國 60 至 64 歲的範圍。
        [out_of_range] 有數值超出合理範圍。
        [protocol_alert] 治療方案的提示。
        [red_flag_considered] 治療師已考慮有關危險徵兆。
        [red_flag_hold] 危險徵兆未解除，暫停所有運動。
        [red_flag_in_notes] 備註可能提及未有記錄的危險徵兆，運動前請先查問。
        [red_flags_not_screened] 尚未篩查危險徵兆，運動前請先查問。
        [ruled_out] 有運動已被隱藏，或與病人本身的限制有衝突。
        [rules_changed] 簽核之後規則已更新，現行規則與此處方有出入。
        [superseded] 此版本已由其後簽核的版本取代。
        [target_uncovered] 有訓練目標未有運動涵蓋。
        [too_few_left] 可用的安全運動不足。
        [unknown_exercise] 找不到這項運動。
        [visit_changed] 處方已有更改，未有簽核，請重新檢視。
       *[other] {""}
    }

## The handout

handout-unsigned = 草稿，未簽核。
handout-unscreened = 草稿，未簽核。物理治療師查問危險徵兆並給你新的單張之前，請勿開始這些運動。
handout-superseded = 此單張已由新的單張取代，請勿跟從，並向物理治療師索取新的單張。
handout-voided = 此單張因錯誤而作廢，請勿跟從，並向物理治療師查詢。
handout-ruled-out = 請勿做這項運動。此單張製作後，這項運動已不再適合你，請向物理治療師查詢替代運動。
handout-rules-changed = 簽核之後，有關建議已更新，請向物理治療師查詢。
handout-days-differ = 每項運動都註明每星期做多少天。每組之間休息一分鐘。
handout-chart = 每完成一天的運動，就在一格打勾。
handout-pace = 何時加量或減量
handout-stop = 立即停止並求醫
handout-print = 列印
handout-back = 返回
handout-scan = 掃描後在手機記錄
handout-week = 第 { $week } 週
handout-review = 覆診：{ $day }
handout-signed = 簽核：{ $name }
handout-phone = 電話 { $phone }
handout-schedule = { $days }做以下運動。每組之間休息一分鐘。
handout-schedule-spread = { $days }，隔天做一次。每組之間休息一分鐘。

## A plan in a patient's words

emergency = 如有胸痛、昏厥或呼吸困難，請叫救護車。
dose = { $round }，做 { $sets } 組{ $load }。
dose-seconds = 每組 { $seconds } 秒
dose-times = 每組 { $reps } 次
dose-hold = 每組停住 { $seconds } 秒
dose-holds = 每次 { $seconds } 秒，每組 { $reps } 次
dose-load = ，負重 { $load }
sides-left-only = 只做左邊。
sides-right-only = 只做右邊。
sides-left-leg-first = 兩邊都做，先左腳。
sides-right-leg-first = 兩邊都做，先右腳。
sides-each-leg = 兩邊都做。
sides-each = 兩邊都做。
aerobic = { $name }：每次 { $minutes } 分鐘，{ $days }。
ceiling-load = 逐步加至 { $most } 次，再逐少加重至 { $load }。
ceiling-seconds = 逐步加至 { $most } 秒。
ceiling-times = 逐步加至 { $most } 次。
stepping-up = 如連續 { $sessions } 次都覺得輕鬆，痛楚不超過 { $pain } 分，可加 2 次、5 秒或少許重量。
days-a-week =
    { $days ->
        [7] 每天
       *[other] 每星期 { $days } 天
    }
