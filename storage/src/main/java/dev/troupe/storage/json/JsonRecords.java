package dev.troupe.storage.json;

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
 * Walks the objects of a chunk. If reading is to go on after a broken line, each line has a parser of its own. A line may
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

    private static final String UNFINISHED =
            "a record does not end on its line. Records that span lines need the option multiLine";

    private final JsonFactory factory;
    private final Chunk<JsonLayout> chunk;
    private final boolean multiLine;
    private final boolean strict;
    private @Nullable JsonParser parser;
    private int next;
    private long line;
    private long recordLine;

    /** If {@code strict}, a malformed record is thrown. So is one in a file of {@code multiLine}, which nothing can follow. */
    JsonRecords(JsonFactory factory, Chunk<JsonLayout> chunk, boolean strict) {
        this.factory = factory;
        this.chunk = chunk;
        multiLine = chunk.layout().multiLine();
        this.strict = strict || multiLine;
        next = chunk.start();
    }

    /** Lets {@code reader} take the next object. */
    Outcome read(Consumer<JsonParser> reader) {
        try {
            for (JsonParser json = parser(); json != null; json = parser()) {
                boolean atRoot = json.streamReadContext().inRoot();
                recordLine = atRoot ? 0 : recordLine;
                JsonToken token = json.nextToken();
                if (token != null && (atRoot || multiLine)) {
                    recordLine = lineOf(json.currentTokenLocation());
                }
                if (token == null) {
                    endLine();
                } else if (token == JsonToken.START_OBJECT) {
                    reader.accept(json);
                    if (leavesItsLine(json.currentTokenLocation())) {
                        throw new StreamReadException(json, UNFINISHED, json.currentTokenLocation());
                    }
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
                String problem = e.getOriginalMessage().contains("'ALLOW_COMMENTS'")
                        ? "a comment is not JSON. The option allowComments skips comments"
                        : PARSER_DETAIL.matcher(e.getOriginalMessage()).replaceAll("");
                if (leavesItsLine(place) || (!multiLine && problem.contains("end-of-input"))) {
                    throw chunk.malformed(recordLine > 0 ? recordLine : lineOf(place), null, UNFINISHED);
                }
                String column = Integer.toString(place.getColumnNr());
                throw e instanceof StreamConstraintsException
                        ? chunk.tooLarge(lineOf(place), column, problem)
                        : chunk.malformed(lineOf(place), column, problem);
            }
            return Outcome.MALFORMED;
        }
    }

    /** Where the last record starts, counted from 1 at the chunk's start. */
    long line() {
        return recordLine;
    }

    private long lineOf(TokenStreamLocation place) {
        return line + place.getLineNr() - 1;
    }

    private boolean leavesItsLine(TokenStreamLocation place) {
        return !multiLine && recordLine > 0 && lineOf(place) > recordLine;
    }

    private @Nullable JsonParser parser() {
        if (parser == null && next < chunk.end()) {
            char[] text = chunk.text();
            int end = strict ? chunk.end() : lineBreak(text, next, chunk.end());
            int last = end;
            while (last > next && text[last - 1] <= ' ') {
                last--;
            }
            parser = factory.createParser(ObjectReadContext.empty(), text, next, last - next);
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
