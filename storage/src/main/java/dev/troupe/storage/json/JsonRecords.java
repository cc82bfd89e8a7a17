package dev.troupe.storage.json;

import dev.troupe.columnar.text.TextColumn;
import dev.troupe.storage.text.Chunk;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/**
 * Walks the objects of a chunk. Each line has a parser of its own, so that a broken line spoils no other. A line may
 * hold several objects, or an array of them.
 */
final class JsonRecords {
    /** What became of an attempt to read a record. */
    enum Outcome {
        READ,
        MALFORMED,
        END
    }

    private static final Pattern PARSER_DETAIL =
            Pattern.compile("(?s) \\((?:start marker|for \\w+ starting) at .*|, from `.*`");

    private final JsonFactory factory;
    private final Chunk<JsonLayout> chunk;
    private final boolean strict;
    private @Nullable JsonParser parser;
    private int next;
    private long line;
    private long recordLine;

    /** If {@code strict}, a malformed record is thrown. So is one in a file of {@code multiLine}, which nothing can follow. */
    JsonRecords(JsonFactory factory, Chunk<JsonLayout> chunk, boolean strict) {
        this.factory = factory;
        this.chunk = chunk;
        this.strict = strict || chunk.layout().multiLine();
        next = chunk.start();
    }

    /** Lets {@code reader} take the next object. */
    Outcome read(Consumer<JsonParser> reader) {
        try {
            for (JsonParser json = parser(); json != null; json = parser()) {
                recordLine = line;
                JsonToken token = json.nextToken();
                if (token == null) {
                    endLine();
                } else if (token == JsonToken.START_OBJECT) {
                    recordLine += chunk.layout().multiLine()
                            ? json.currentTokenLocation().getLineNr() - 1
                            : 0;
                    reader.accept(json);
                    return Outcome.READ;
                } else if (token != JsonToken.END_ARRAY
                        && (token != JsonToken.START_ARRAY
                                || !json.streamReadContext().getParent().inRoot())) {
                    throw new StreamReadException(json, "a record must be an object", json.currentTokenLocation());
                }
            }
            return Outcome.END;
        } catch (JacksonException e) {
            TokenStreamLocation place = e.getLocation() != null
                    ? e.getLocation()
                    : Objects.requireNonNull(parser).currentLocation();
            endLine();
            if (strict) {
                String problem = PARSER_DETAIL.matcher(e.getOriginalMessage()).replaceAll("");
                boolean cutShort = !chunk.layout().multiLine() && problem.contains("end-of-input");
                long at = line + place.getLineNr() - 1;
                String column = Integer.toString(place.getColumnNr());
                throw e instanceof StreamConstraintsException
                        ? chunk.tooLarge(at, column, problem)
                        : chunk.malformed(
                                at,
                                column,
                                problem + (cutShort ? ". Records that span lines need the option multiLine" : ""));
            }
            return Outcome.MALFORMED;
        }
    }

    /** Where the last record starts, counted from 1 at the chunk's start. */
    long line() {
        return recordLine;
    }

    private @Nullable JsonParser parser() {
        if (parser == null && next < chunk.end()) {
            char[] text = chunk.text();
            int end = chunk.layout().multiLine() ? chunk.end() : lineBreak(text, next, chunk.end());
            parser = factory.createParser(
                    ObjectReadContext.empty(), text, next, TextColumn.isBlank(text, next, end) ? 0 : end - next);
            next = end + 1 < chunk.end() && text[end] == '\r' && text[end + 1] == '\n' ? end + 2 : end + 1;
            line++;
        }
        return parser;
    }

    private void endLine() {
        Objects.requireNonNull(parser).close();
        parser = null;
    }

    private static int lineBreak(char[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] <= '\r' && (text[at] == '\n' || text[at] == '\r')) {
                return at;
            }
        }
        return to;
    }
}
