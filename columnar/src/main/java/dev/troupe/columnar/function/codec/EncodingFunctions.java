package dev.troupe.columnar.function.codec;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.internal;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.function.number.BitFunctions;
import dev.troupe.types.DataType;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions that turn bytes into text and back. */
public final class EncodingFunctions {
    private static final List<String> CHARSETS =
            List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");
    private static final HexFormat UPPER_HEX = HexFormat.of().withUpperCase();
    private static final int BITS_PER_HEX_DIGIT = 4;

    private EncodingFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function("hex(x)", "An integer, or the bytes of a text or a binary value, in hexadecimal.")
                        .binds(arguments -> arguments.call(
                                STRING,
                                arguments.allAs(
                                        arguments.type(0).isNumeric()
                                                ? BIGINT
                                                : arguments.type(0) == BINARY ? BINARY : STRING)))
                        .rowsFor(call -> call.arguments().getFirst().type() == BIGINT
                                ? row -> BitFunctions.setDigits(row, row.integer(0), BITS_PER_HEX_DIGIT)
                                : row -> setHex(
                                        row,
                                        row.text(0).data(),
                                        row.text(0).start(),
                                        row.text(0).end(),
                                        UPPER_HEX)),
                function(
                                "unhex(text)",
                                "The bytes that hexadecimal digits stand for, or NULL if there are other characters.")
                        .attempts("from_hex"),
                internal("from_hex(text)")
                        .takes(STRING)
                        .returns(BINARY)
                        .canFail()
                        .rows(EncodingFunctions::unhex),
                function("base64(bytes)", "The bytes in Base64, in lines of 76 characters.")
                        .takes(BINARY)
                        .returns(STRING)
                        .rows(row -> row.set(
                                Base64.getMimeEncoder().encode(row.text(0).toBytes()))),
                function("unbase64(text)", "The bytes that Base64 stands for; other characters are passed over.")
                        .takes(STRING)
                        .returns(BINARY)
                        .canFail()
                        .rows(row -> unbase64(
                                row, Base64.getMimeDecoder(), row.text(0).toBytes())),
                internal("from_base64(text)")
                        .takes(STRING)
                        .returns(BINARY)
                        .canFail()
                        .rows(row -> unbase64(row, Base64.getDecoder(), withoutSpace(row.text(0)))),
                function(
                                "encode(text, charset)",
                                "The bytes of the text in US-ASCII, ISO-8859-1, UTF-8, UTF-16, UTF-16BE, UTF-16LE or UTF-32.")
                        .takes(STRING)
                        .returns(BINARY)
                        .canFail()
                        .rowsFor(EncodingFunctions::encode),
                function(
                                "decode(x, y[, ...])",
                                "With two arguments, the reverse of encode. With more, decode(x, search, result, ...[, default]) gives the result after the first search that equals x.")
                        .canFail()
                        .binds(arguments -> arguments.size() == 2
                                ? arguments.call(STRING, arguments.as(List.of(BINARY, STRING)))
                                : choose(arguments))
                        .rowsFor(EncodingFunctions::decode),
                function(
                                "to_binary(text[, format])",
                                "The bytes that the text stands for as 'hex', or as 'base64' or 'utf-8'.")
                        .binds(EncodingFunctions::toBinary),
                function("try_to_binary(text[, format])", "As to_binary, but NULL for malformed text.")
                        .attempts("to_binary"));
    }

    static void setHex(Cursor row, byte[] data, int start, int end, HexFormat digits) {
        int at = row.extend(2L * (end - start));
        byte[] buffer = row.buffer();
        for (int i = start; i < end; i++) {
            buffer[at++] = (byte) digits.toHighHexDigit(data[i]);
            buffer[at++] = (byte) digits.toLowHexDigit(data[i]);
        }
        row.end();
    }

    /** An odd digit at the start is a byte of its own. */
    private static void unhex(Cursor row) {
        Text text = row.text(0);
        byte[] data = text.data();
        for (int at = text.start(); at < text.end(); at++) {
            if (!HexFormat.isHexDigit(data[at])) {
                row.reject(ErrorCode.CONVERSION_INVALID_INPUT, "is not hexadecimal");
                return;
            }
        }
        int to = row.extend((text.byteLength() + 1L) / 2);
        for (int at = text.start() - text.byteLength() % 2; at < text.end(); at += 2) {
            int high = at < text.start() ? 0 : HexFormat.fromHexDigit(data[at]);
            row.buffer()[to++] = (byte) (high << BITS_PER_HEX_DIGIT | HexFormat.fromHexDigit(data[at + 1]));
        }
        row.end();
    }

    private static void unbase64(Cursor row, Base64.Decoder decoder, byte[] text) {
        try {
            row.set(decoder.decode(text));
        } catch (IllegalArgumentException _) {
            row.reject(ErrorCode.CONVERSION_INVALID_INPUT, "is not Base64");
        }
    }

    private static byte[] withoutSpace(Text text) {
        byte[] bytes = text.toBytes();
        int kept = 0;
        for (byte unit : bytes) {
            // Within the padding, white space is an error too.
            if (!Character.isWhitespace(unit) || (kept > 0 && bytes[kept - 1] == '=' && kept % 4 != 0)) {
                bytes[kept++] = unit;
            }
        }
        return Arrays.copyOf(bytes, kept);
    }

    private static Charset charset(String name) {
        if (!CHARSETS.contains(name.toUpperCase(Locale.ROOT))) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "'" + name + "' is not one of the charsets " + String.join(", ", CHARSETS) + ".");
        }
        return Charset.forName(name);
    }

    private static RowFunction encode(Call call) {
        Prepared<CharsetEncoder> encoder =
                new Prepared<>(call, 1, name -> charset(name).newEncoder());
        return row -> {
            try {
                ByteBuffer bytes =
                        encoder.of(row).encode(CharBuffer.wrap(row.text(0).toString()));
                int at = row.extend(bytes.remaining());
                bytes.get(row.buffer(), at, bytes.remaining());
                row.end();
            } catch (CharacterCodingException _) {
                row.reject(ErrorCode.CONVERSION_INVALID_INPUT, "has a character that the charset lacks");
            }
        };
    }

    private static RowFunction decode(Call call) {
        Prepared<CharsetDecoder> decoder =
                new Prepared<>(call, 1, name -> charset(name).newDecoder());
        return row -> {
            Text bytes = row.text(0);
            try {
                row.set(decoder.of(row)
                        .decode(ByteBuffer.wrap(bytes.data(), bytes.start(), bytes.byteLength()))
                        .toString());
            } catch (CharacterCodingException _) {
                row.reject(ErrorCode.CONVERSION_INVALID_INPUT, "has bytes that are not text in the charset");
            }
        };
    }

    private static Expression choose(Arguments arguments) {
        int last = arguments.size() - 1;
        Expression otherwise = last % 2 == 1 ? arguments.get(last) : Literal.nullOf(VOID);
        DataType type = arguments
                .with(Stream.concat(
                                IntStream.rangeClosed(1, last / 2).mapToObj(i -> arguments.get(2 * i)),
                                Stream.of(otherwise))
                        .toArray(Expression[]::new))
                .commonType();
        return new Case(
                IntStream.rangeClosed(1, last / 2)
                        .mapToObj(i -> new Case.When(
                                arguments.bind("<=>", arguments.get(0), arguments.get(2 * i - 1)),
                                arguments.as(2 * i, type)))
                        .toList(),
                arguments.cast(otherwise, type));
    }

    private static Expression toBinary(Arguments arguments) {
        Object format = arguments.size() == 1 ? "hex" : arguments.constant(1, STRING);
        if (format == null) {
            return Literal.nullOf(BINARY);
        }
        return switch (format.toString().toLowerCase(Locale.ROOT)) {
            case "hex" -> arguments.bind("from_hex", arguments.get(0));
            case "base64" -> arguments.bind("from_base64", arguments.get(0));
            case "utf-8", "utf8" -> arguments.cast(arguments.as(0, STRING), BINARY);
            default -> throw arguments.invalid("The format of to_binary is 'hex', 'base64' or 'utf-8'.");
        };
    }
}
