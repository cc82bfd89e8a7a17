package dev.troupe.columnar.text;

import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectWriteContext;

/** Values of a flat type. A string takes any value as its JSON text. */
final class JsonLeaf extends JsonNode {
    private static final Pattern HALF_CHARACTER = Pattern.compile("\\p{Cs}");

    private final TextColumn texts;
    private final boolean forFiles;

    private final boolean strings;
    /** A string that no one asks for is checked, but not kept. */
    private final boolean ignored;

    JsonLeaf(JsonDecoder decoder, DataType type, String path, boolean repeats, boolean needed) {
        super(decoder, type, path, repeats);
        texts = TextColumn.of(type, decoder.style());
        forFiles = decoder.isForFiles();
        strings = Lane.of(type) == Lane.BYTES;
        ignored = !needed && type == Primitive.STRING;
    }

    @Override
    boolean readValue(JsonParser parser, JsonToken token) {
        if (type == Primitive.BINARY) {
            return token == JsonToken.VALUE_STRING && readBase64(parser.getString());
        } else if (token.isStructStart()) {
            if (ignored) {
                parser.skipChildren();
            } else if (strings) {
                texts.add(copy(parser).getBytes(StandardCharsets.UTF_8));
            }
            return strings;
        } else if (!forFiles && token == JsonToken.VALUE_STRING && (type.isIntegral() || type == Primitive.BOOLEAN)) {
            return false;
        }
        char[] text = parser.getStringCharacters();
        int from = parser.getStringOffset();
        int to = from + parser.getStringLength();
        if (strings && forFiles && hasSurrogate(text, from, to) && refusesHalfCharacter(text, from, to)) {
            padNull();
        } else if (!ignored) {
            texts.add(text, from, to);
        }
        return true;
    }

    private static boolean hasSurrogate(char[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (Character.isSurrogate(text[at])) {
                return true;
            }
        }
        return false;
    }

    /** An escape can spell half a surrogate pair, which UTF-8 cannot hold. */
    private boolean refusesHalfCharacter(char[] text, int from, int to) {
        int at = from;
        while (at < to) {
            int point = Character.codePointAt(text, at, to);
            if (Character.getType(point) == Character.SURROGATE) {
                complain(escape(text[at]) + " is half of a character. With the mode PERMISSIVE, such a string is NULL");
                return true;
            }
            at += Character.charCount(point);
        }
        return false;
    }

    private static String escape(char unit) {
        return "\\u" + HexFormat.of().toHexDigits(unit);
    }

    private boolean readBase64(String text) {
        try {
            texts.add(Base64.getDecoder().decode(text));
            return true;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    /** The array or object at the parser's token, with its numbers, and any half of a character, as they were written. */
    private static String copy(JsonParser parser) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonSyntax.DEFAULT.createGenerator(ObjectWriteContext.empty(), text)) {
            int depth = 0;
            for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
                if (token.isNumeric()) {
                    json.writeNumber(parser.getString());
                } else {
                    json.copyCurrentEvent(parser);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth == 0) {
                    break;
                }
            }
        }
        return HALF_CHARACTER
                .matcher(text.getBuffer())
                .replaceAll(half -> Matcher.quoteReplacement(escape(half.group().charAt(0))));
    }

    @Override
    void padNull() {
        if (!ignored) {
            texts.addNull();
        }
    }

    @Override
    void truncate(int rowCount) {
        super.truncate(rowCount);
        texts.truncate(ignored ? 0 : size);
    }

    @Override
    Vector vector(JsonDecoder.Complaints complaints) {
        Vector values = texts.convert();
        for (int i = texts.nextInvalid(values, 0); i >= 0; i = texts.nextInvalid(values, i + 1)) {
            complaints.invalid(rowOf(i), path, texts.complaint(i));
        }
        return values;
    }
}
