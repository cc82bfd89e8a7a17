package dev.troupe.storage.csv;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.troupe.storage.format.FormatOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the options say about the form of a CSV file.
 *
 * @param separator null if the file is to show it
 * @param quote or {@link #NONE}
 * @param escape what may come before a quote inside quotes. The quote itself always may
 * @param comment or {@link #NONE}
 * @param skipRows null if it is not given
 */
record CsvDialect(
        @Nullable String separator,
        char quote,
        char escape,
        char comment,
        boolean header,
        @Nullable Integer skipRows,
        String nullValue,
        boolean trimLeft,
        boolean trimRight) {
    /** Not a character of any text. */
    static final char NONE = '\uFFFF';

    static final String HEADER = "header";
    private static final String SEP = "sep";
    private static final String DELIMITER = "delimiter";
    private static final String QUOTE = "quote";
    private static final String ESCAPE = "escape";
    private static final String COMMENT = "comment";
    private static final String SKIP_ROWS = "skipRows";
    private static final String NULL_VALUE = "nullValue";
    private static final String TRIM_LEFT = "ignoreLeadingWhiteSpace";
    private static final String TRIM_RIGHT = "ignoreTrailingWhiteSpace";

    static final List<String> NAMES =
            List.of(HEADER, SEP, DELIMITER, QUOTE, ESCAPE, COMMENT, SKIP_ROWS, NULL_VALUE, TRIM_LEFT, TRIM_RIGHT);

    static CsvDialect of(FormatOptions options) {
        String name = options.has(SEP) ? SEP : DELIMITER;
        String separator = options.has(name) ? options.text(name, "").replace("\\t", "\t") : null;
        char quote = character(options, QUOTE, '"');
        char escape = character(options, ESCAPE, quote);
        char comment = character(options, COMMENT, NONE);
        if (separator != null
                && (separator.isEmpty()
                        || separator.chars().anyMatch(c -> c == '\n' || c == '\r' || c == quote || c == comment))) {
            throw options.invalid(
                    name, "is some characters other than a line break, the quote and the comment character");
        }
        if (quote == comment && quote != NONE) {
            throw options.invalid(COMMENT, "differs from the quote");
        }
        return new CsvDialect(
                separator,
                quote,
                escape == NONE ? quote : escape,
                comment,
                options.flag(HEADER),
                options.has(SKIP_ROWS) ? options.count(SKIP_ROWS, 0) : null,
                options.text(NULL_VALUE, ""),
                options.flag(TRIM_LEFT),
                options.flag(TRIM_RIGHT));
    }

    /** Whether blanks may stand between a separator and a quote. */
    boolean trims() {
        return trimLeft || trimRight;
    }

    /** A reader of text that has been through a {@link CsvCutter}. It reports empty lines, and records of any width. */
    CsvReader.CsvReaderBuilder reader(String fieldSeparator) {
        return CsvReader.builder()
                .fieldSeparator(fieldSeparator)
                .quoteCharacter(quote)
                .commentStrategy(comment == NONE ? CommentStrategy.NONE : CommentStrategy.SKIP)
                .commentCharacter(comment == NONE ? '\uFFFE' : comment)
                .trimWhitespacesAroundQuotes(trims())
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(1 << 26);
    }

    private static char character(FormatOptions options, String name, char otherwise) {
        String text = options.text(name, String.valueOf(otherwise));
        if (text.length() > 1 || text.equals("\n") || text.equals("\r")) {
            throw options.invalid(name, "is one character, or none");
        }
        return text.isEmpty() || text.charAt(0) == 0 ? NONE : text.charAt(0);
    }
}
