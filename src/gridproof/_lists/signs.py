"""Telling what a piece of text is from how it looks: a heading, a title or a clue."""

import re

_WORD_HEADINGS = """word words term terms vocabulary vocab keyword keywords answer answers entry
    entries solution front wordlist spellings palabra palabras término respuesta mot mots terme
    réponse wort wörter begriff lösung antwort parola parole palavra palavras woord woorden ord sana
    słowo hasło kelime sözcük слово слова ответ λέξη λέξεις מילה מילים كلمة الكلمة الكلمات शब्द คำ
    คำศัพท์ 単語 言葉 答え 单词 词语 單詞 단어"""
_CLUE_HEADINGS = """clue clues definition definitions hint hints meaning meanings description
    question back translation pista pistas definición significado indice définition hinweis frage
    bedeutung definizione indizio dica definição omschrijving betekenis ledtråd vihje definicja
    podpowiedź ipucu tanım подсказка определение вопрос ορισμός רמז הגדרה تعريف التعريف تلميح संकेत
    अर्थ คำใบ้ ความหมาย ヒント 意味 カギ 提示 释义 线索 힌트 뜻"""
WORD_HEADINGS = frozenset(_WORD_HEADINGS.split())
CLUE_HEADINGS = frozenset(_CLUE_HEADINGS.split())
# Each of these is as likely to be a word on the list as a heading.
COMMON_WORDS = {"front", "back", "answer", "question", "solution", "entry", "description"}
_LANGUAGE_NAMES = "english spanish french german italian latin español français deutsch italiano"
LANGUAGE_NAMES = frozenset(_LANGUAGE_NAMES.split())
_QUALIFIERS = r"(?:the|my|key|spelling|vocab|vocabulary|target|sight|new|crossword)"
_HEADING = re.compile(rf"(?:{_QUALIFIERS} )*(\w+?)(?:\(s\))?(?: (?:list|bank|text))?(?: ?\(.*\))?")
_WHAT_IT_MEANS = re.compile(r"what (?:it|they) (?:is|are|does|do|means?)")
_LESSONS = """week unit lesson chapter grade year list level term set class semana unidad lección
    tema lista semaine unité leçon chapitre liste woche lektion kapitel einheit settimana lezione
    unidade lição vecka uge uke viikko tydzień lekcja hafta ünite неделя урок εβδομάδα ενότητα שבוע
    שיעור الأسبوع الدرس الوحدة पाठ"""
_LESSON = re.compile(rf"\b(?:{'|'.join(_LESSONS.split())}) #?\d", re.IGNORECASE)
_TITLE = re.compile(
    rf"{_LESSON.pattern}|\b(?:"
    r"\w+ (?:words|vocabulary|vocab|spellings?)\b(?<! of words)|(?:word|spelling|vocab\w*) "
    r"(?:list|bank|search|test|for)\b|(?:exported|generated|printed|created) (?:on|by|from|at|\d)"
    r"|(?:palabras|palavras|mots|parole) d\w+ \w|list[ae] de \w|كلمات \w|wortliste|lernwörter"
    r"|list of \w)|^(?:title|name|date|topic|theme|teacher|class) ?:\s*_|^title ?:",
    re.IGNORECASE,
)
_SMALL = """a an the to its it is are was has you your that which who in on with for from at by not
    un une le la les qui que el los una se con der die das ein eine mit im"""
_SMALL_WORDS = frozenset(_SMALL.split())
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u309f\u4e00-\u9fff]")


def heading(cell: str) -> str:
    """The noun of a column heading: `word` for "Key word:"."""
    cell = cell.lower().strip(" :：*#").replace("_", " ")
    if _WHAT_IT_MEANS.fullmatch(cell):
        return "meaning"
    match = _HEADING.fullmatch(cell) if len(cell) < 60 else None
    return match.group(1) if match else cell


def is_titled(text: str) -> bool:
    """Whether the text says outright that it is a title."""
    return text.endswith((":", "：")) or bool(_TITLE.search(text[:200]))


def names_a_lesson(text: str) -> bool:
    """Whether the text starts as "Week 4" or "Unit 3: Rivers" does."""
    return bool(_LESSON.match(text))


def is_sentence_case(text: str) -> bool:
    words = text.split(maxsplit=2)
    return len(words) > 1 and words[0].istitle() and words[1].islower()


def is_clue_like(text: str) -> bool:
    """Whether it reads as a sentence, where a list would have a word or a name."""
    words = text[:500].split()
    if "__" in text or text.endswith(("。", "？", "؟")):
        return True
    if len(words) == 1:
        return len(_UNSPACED.findall(text)) >= (14 if "\u0e00" <= text[0] <= "\u0e7f" else 7)
    if not words or (len(words) <= 6 and words[0][0].isupper() and words[-1].istitle()):
        return len(words) > 3 and any(word.islower() and len(word) > 3 for word in words)
    sentence = is_sentence_case(text)
    small = any(word.lower() in _SMALL_WORDS for word in words)
    if len(words) == 2:
        return (sentence and text[-1] in ".?!") or words[0].lower() in ("a", "an", "to")
    return len(words) >= 4 or sentence or small or text[-1] in ".?!"


def share_clue_like(texts: list[str]) -> float:
    sample = [text for text in texts[:200] if text]
    return sum(map(is_clue_like, sample)) / len(sample) if sample else 0.0
