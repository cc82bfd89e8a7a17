package dev.troupe.storage.json;

import dev.troupe.storage.text.Layout;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a JSON file's records end. In JSON Lines that is at any line break. With {@code multiLine} it is at the
 * end of an outermost object, and the punctuation of an array around those objects is blanked out.
 */
final class JsonLayout implements Layout {
    private final int bodyStart;
    private final boolean multiLine;
    private int depth;
    private boolean inArray;
    /** The quote that opened the string under way, or 0. */
    private char quote;

    private boolean escaped;

    JsonLayout(int bodyStart, boolean multiLine) {
        this.bodyStart = bodyStart;
        this.multiLine = multiLine;
    }

    boolean multiLine() {
        return multiLine;
    }

    @Override
    public int bodyStart() {
        return bodyStart;
    }

    @Override
    public int cut(char[] text, int recordStart, int from, int to) {
        if (!multiLine) {
            return Layout.lastLineEnd(text, from, to, recordStart);
        }
        int end = recordStart;
        for (int at = from; at < to; at++) {
            char c = text[at];
            if (quote != 0) {
                quote = c == quote && !escaped ? 0 : quote;
                escaped = c == '\\' && !escaped;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (depth == 0 && (inArray ? c == ',' || c == ']' : c == '[')) {
                inArray = c != ']';
                text[at] = ' ';
            } else if (c == '{' || c == '[') {
                depth++;
            } else if ((c == '}' || c == ']') && depth > 0) {
                depth--;
                end = depth == 0 ? at + 1 : end;
            }
        }
        return end;
    }

    @Override
    public @Nullable String unfinished() {
        return inArray && depth == 0 && quote == 0 ? "the array of records is never closed" : null;
    }
}
