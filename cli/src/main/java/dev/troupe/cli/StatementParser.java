package dev.troupe.cli;

import dev.troupe.optimizer.sql.SqlScript;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor when a statement is complete, and which name the cursor is in. */
final class StatementParser implements Parser {
    private static final Set<String> GOODBYES = Set.of("exit", "exit;", "quit", "quit;");

    static boolean isGoodbye(String text) {
        return GOODBYES.contains(text.strip().toLowerCase(Locale.ROOT));
    }

    @Override
    public ParsedLine parse(String text, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE
                && !isGoodbye(text)
                && SqlScript.split(text).isUnfinished()) {
            throw new EOFError(-1, -1, "The statement has no semicolon yet");
        }
        int start = cursor;
        while (start > 0 && isNamePart(text.charAt(start - 1))) {
            start--;
        }
        return new Line(text, cursor, text.substring(start, cursor));
    }

    /** A backslash belongs to SQL, not to the editor. */
    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    private static boolean isNamePart(char character) {
        return Character.isLetterOrDigit(character) || character == '_';
    }

    /** {@code word} is the part of a name that stands before the cursor. */
    private record Line(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence name, boolean complete) {
            return !complete || name.chars().allMatch(each -> isNamePart((char) each))
                    ? name
                    : "`" + name.toString().replace("`", "``") + "`";
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
