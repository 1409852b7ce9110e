"""The command that rewrites the snapshot's files."""

from assistant.correction.corrector import Corrector
from assistant.english.lexicon import Lexicon
from assistant.lm.loading import load_ngrams
from tests.correction.snapshot import FIXES_FILE, OPTIONS, PROPOSALS_FILE, list_fixes, list_proposals

if __name__ == "__main__":
    lexicon = Lexicon()
    corrector = Corrector(lexicon, load_ngrams("instant", lexicon), options=OPTIONS)
    FIXES_FILE.write_text(list_fixes(corrector), encoding="utf-8", newline="\n")
    PROPOSALS_FILE.write_text(list_proposals(corrector), encoding="utf-8", newline="\n")
