package dev.troupe.columnar.function.nested;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Flags;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.function.time.DatePattern;
import dev.troupe.columnar.text.JsonDecoder;
import dev.troupe.columnar.text.JsonEncoder;
import dev.troupe.columnar.text.JsonShape;
import dev.troupe.columnar.text.JsonSyntax;
import dev.troupe.columnar.text.TextStyle;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Functions between JSON text and nested values. A bound call has the text or value, then the options as a constant. */
public final class JsonConversions {
    private static final MapType OPTIONS = new MapType(STRING, STRING);
    /** Spark's options that would change the result. */
    private static final List<String> UNSUPPORTED =
            List.of("prefersDecimal", "inferTimestamp", "dropFieldIfAllNull", "columnNameOfCorruptRecord", "pretty");

    private static final String ZONE = "timeZone";

    private JsonConversions() {}

    public static List<Definition> definitions() {
        return List.of(
                function(
                                "from_json(json, schema[, options])",
                                "The JSON as a struct, array or map of a type such as 'a INT, b ARRAY<STRING>'. What does not fit is NULL, or with the mode FAILFAST an error.")
                        .binds(JsonConversions::bindParse)
                        .makesNulls()
                        .kernel(JsonConversions::parse),
                function("to_json(x[, options])", "A struct, array or map as JSON.")
                        .binds(JsonConversions::bindPrint)
                        .kernel(JsonConversions::print),
                function("schema_of_json(json[, options])", "The type of a constant JSON text, as from_json takes it.")
                        .binds(JsonConversions::schema));
    }

    /** The options of a call under Spark's names, whatever their case. */
    private record Options(Map<String, String> values) {
        static Options of(Expression constant) {
            Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            ((Map<?, ?>) Objects.requireNonNull(Values.toExternal(((Literal) constant).value(), OPTIONS)))
                    .forEach((key, value) -> values.put(key.toString(), String.valueOf(value)));
            for (String name : UNSUPPORTED) {
                if (!values.getOrDefault(name, "false").equalsIgnoreCase("false")) {
                    throw new TroupeException(
                            ErrorCode.UNSUPPORTED_FEATURE,
                            "Troupe's JSON functions do not support the option " + name + ".");
                }
            }
            return new Options(values);
        }

        boolean flag(String name, boolean otherwise) {
            return values.containsKey(name) ? Boolean.parseBoolean(values.get(name)) : otherwise;
        }

        boolean failsFast() {
            String mode = values.getOrDefault("mode", "PERMISSIVE").toUpperCase(Locale.ROOT);
            if (!mode.equals("PERMISSIVE") && !mode.equals("FAILFAST")) {
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "The mode of from_json is PERMISSIVE or FAILFAST, not " + mode + ".");
            }
            return mode.equals("FAILFAST");
        }

        TextStyle style() {
            try {
                Locale locale = Locale.forLanguageTag(values.getOrDefault("locale", "en-US"));
                Map<DataType, DatePattern> patterns = new HashMap<>();
                Map.of(
                                "dateFormat",
                                Primitive.DATE,
                                "timestampFormat",
                                Primitive.TIMESTAMP,
                                "timestampNTZFormat",
                                Primitive.TIMESTAMP_NTZ)
                        .forEach((name, type) -> {
                            if (values.containsKey(name)) {
                                patterns.put(type, TextStyle.pattern(values.get(name), locale));
                            }
                        });
                return new TextStyle(
                        ZoneId.of(Objects.requireNonNull(values.get(ZONE)), ZoneId.SHORT_IDS), patterns, null);
            } catch (IllegalArgumentException | DateTimeException e) {
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "An option of a JSON function is invalid: " + e.getMessage() + ".",
                        Origin.UNKNOWN,
                        e);
            }
        }
    }

    /** The session's zone, and after it the options that the argument at {@code index} gives. */
    private static Literal options(Arguments arguments, int index) {
        List<Object> entries = new ArrayList<>();
        entries.add(List.of(Bytes.of(ZONE), Bytes.of(arguments.context().zone().getId())));
        if (arguments.size() > index) {
            if (!arguments.type(index).equals(OPTIONS)
                    || !(arguments.constant(index, OPTIONS) instanceof List<?> given)) {
                throw Nested.mismatch(
                        arguments,
                        "The options of `" + arguments.name()
                                + "` must be a constant map of strings, such as map('mode', 'FAILFAST').");
            }
            entries.addAll(given);
        }
        return new Literal(entries, OPTIONS);
    }

    private static String constantText(Arguments arguments, int index) {
        if (arguments.type(index) == STRING && arguments.constant(index, STRING) instanceof Bytes text) {
            return text.toString();
        }
        throw Nested.mismatch(
                arguments, "Argument %d of `%s` must be a constant string.".formatted(index + 1, arguments.name()));
    }

    private static Expression bindParse(Arguments arguments) {
        DataType type = DataType.fromDDL(constantText(arguments, 1)).queried();
        if (!type.isNested() || type.contains(part -> part instanceof MapType map && map.keyType() != STRING)) {
            throw Nested.mismatch(
                    arguments, "from_json makes structs, arrays, and maps with STRING keys, not " + type.sql() + ".");
        }
        if (arguments.type(0) != STRING && arguments.type(0) != Primitive.VOID) {
            throw arguments.mismatch();
        }
        Literal options = options(arguments, 2);
        return arguments.call(type, Options.of(options).failsFast(), List.of(arguments.as(0, STRING), options));
    }

    private static Kernel parse(Call call) {
        Options options = Options.of(call.arguments().getLast());
        JsonFactory syntax = JsonSyntax.factory(options::flag);
        JsonDecoder decoder = new JsonDecoder(call.type(), options.style());
        boolean failsFast = options.failsFast();
        return (arguments, _, count, out) -> {
            BytesVector texts = Vectors.flat(arguments[0], count, out);
            boolean[] malformed = Flags.copy(null, count, out);
            JsonDecoder.Complaints complaints = (row, path, complaint) -> {
                if (failsFast) {
                    throw new TroupeException(
                            ErrorCode.INVALID_PARAMETER_VALUE,
                            "from_json cannot read its text%s: %s."
                                    .formatted(path.isEmpty() ? "" : " at `" + path + "`", complaint),
                            call.origin());
                }
                malformed[row] = true;
            };
            decoder.truncate(0);
            for (int row = 0; row < count; row++) {
                add(texts, row, syntax, call.type() instanceof ArrayType(StructType _), decoder, complaints);
            }
            return settle(decoder.vector(complaints), call.type(), malformed, count, out.child(0));
        };
    }

    private static void add(
            BytesVector texts,
            int row,
            JsonFactory syntax,
            boolean wrapsObject,
            JsonDecoder decoder,
            JsonDecoder.Complaints complaints) {
        int start = texts.starts()[row];
        try (JsonParser parser = syntax.createParser(
                ObjectReadContext.empty(), texts.data(), start, texts.isNull(row) ? 0 : texts.ends()[row] - start)) {
            JsonToken first = parser.nextToken();
            if (first == JsonToken.START_OBJECT && wrapsObject) {
                // As in Spark, one object passes for an array of one.
                byte[] array = ("[" + Values.get(texts, row, STRING) + "]").getBytes(StandardCharsets.UTF_8);
                try (JsonParser wrapped = syntax.createParser(ObjectReadContext.empty(), array)) {
                    wrapped.nextToken();
                    decoder.add(wrapped);
                }
            } else if (first != null) {
                decoder.add(parser);
            }
        } catch (JacksonException e) {
            complaints.invalid(row, "", e.getOriginalMessage());
        }
        if (decoder.rows() == row) {
            decoder.addNull();
        }
    }

    /** As in Spark, a malformed struct keeps the fields that did fit, and a malformed array or map of flat values is NULL. */
    private static Vector settle(Vector values, DataType type, boolean[] malformed, int count, Scratch out) {
        boolean[] nulls = out.nulls(count);
        boolean flat = type.children().stream().noneMatch(part -> part.contains(StructType.class::isInstance));
        for (int row = 0; row < count; row++) {
            nulls[row] = type instanceof StructType
                    ? values.isNull(row) && !malformed[row]
                    : values.isNull(row) || (flat && malformed[row]);
        }
        return values.withNulls(nulls);
    }

    private static Expression bindPrint(Arguments arguments) {
        if (!arguments.type(0).isNested()) {
            throw arguments.mismatch();
        }
        return arguments.call(STRING, List.of(arguments.get(0), options(arguments, 1)));
    }

    private static Kernel print(Call call) {
        Options options = Options.of(call.arguments().getLast());
        JsonEncoder encoder = new JsonEncoder(
                call.arguments().getFirst().type(), options.style(), options.flag("ignoreNullFields", true));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        return (arguments, nulls, count, out) -> {
            int[] starts = out.starts(count);
            int[] ends = out.ends(count);
            bytes.reset();
            encoder.load(arguments[0], count);
            try (JsonGenerator json = JsonSyntax.DEFAULT.createGenerator(ObjectWriteContext.empty(), bytes)) {
                for (int row = 0; row < count; row++) {
                    starts[row] = bytes.size();
                    encoder.write(json, row);
                    json.flush();
                    ends[row] = Limits.checkedTextBytes(bytes.size(), call);
                }
            }
            return new BytesVector(bytes.toByteArray(), starts, ends, nulls);
        };
    }

    private static Expression schema(Arguments arguments) {
        Options options = Options.of(options(arguments, 1));
        JsonShape shape = new JsonShape();
        try (JsonParser parser =
                JsonSyntax.factory(options::flag).createParser(ObjectReadContext.empty(), constantText(arguments, 0))) {
            if (parser.nextToken() != null) {
                shape.see(parser);
            }
        } catch (JacksonException e) {
            throw arguments.invalid("schema_of_json cannot read its text: " + e.getOriginalMessage() + ".");
        }
        return Literal.of(shape.type(options.flag("primitivesAsString", false)).sql());
    }
}
