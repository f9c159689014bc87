"""A few words in Hebrew, which a language model wrote, to test a right-to-left wording."""

HEBREW = {
    "rules.level": "שלב {level}",
    "rules.classic": "קלאסי",
    "prompt.place": "לאן הולך הקלף?",
    "misplaced": "לא נכון ({points:+}).",
    "label.score": "ניקוד",
    "label.round": "סיבוב",
    "label.kings": "מלכים",
    "label.time": "זמן",
    "label.mistakes": "טעויות",
    "label.lost": "המשחק נגמר",
    "label.seconds": "{seconds:.1f} שניות",
    "review.summary": "קלפים שהונחו: {right}. טעויות: {wrong}.",
    "button.menu": "תפריט",
    "button.undo": "ביטול",
    "button.hint": "רמז",
    "button.pause": "הפסקה",
    "button.review": "סקירה",
    "button.why": "למה?",
    "button.back": "חזרה",
}
