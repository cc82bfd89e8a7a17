package dev.troupe.columnar.function.text;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Needle;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Functions that look into JSON text without a schema. Each gives NULL for text that is not JSON. */
public final class JsonFunctions {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .build();

    private JsonFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function(
                                "get_json_object(json, path)",
                                "What a path such as '$.a[0].b' selects: a string as it is, anything else as JSON.")
                        .takes(STRING)
                        .returns(STRING)
                        .makesNulls()
                        .rowsFor(call -> {
                            Prepared<Optional<JsonPath>> prepared = new Prepared<>(call, 1, JsonPath::parse);
                            return row -> {
                                JsonPath path = prepared.of(row).orElse(null);
                                if (path == null || !path.skim(row)) {
                                    row.setOrNull(path == null ? null : read(row.text(0), path::select));
                                }
                            };
                        }),
                Definition.internal("json_field(json, name)")
                        .takes(STRING)
                        .returns(STRING)
                        .makesNulls()
                        .rowsFor(JsonFunctions::field),
                function("json_array_length(json)", "The number of elements in a JSON array; NULL for other values.")
                        .makesNulls()
                        .binds(arguments -> onText(arguments, INT))
                        .rows(row -> {
                            Integer length = read(row.text(0), JsonFunctions::length);
                            if (length == null) {
                                row.setNull();
                            } else {
                                row.set(length);
                            }
                        }),
                function("json_object_keys(json)", "The keys of a JSON object; NULL for other values.")
                        .makesNulls()
                        .binds(arguments -> onText(arguments, new ArrayType(STRING)))
                        .rows(row -> row.builder().appendValue(read(row.text(0), JsonFunctions::keys))));
    }

    /** The value at the parser's token, as compact JSON. */
    static String copy(JsonParser json) {
        StringWriter text = new StringWriter();
        try (JsonGenerator writer = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            writer.copyCurrentStructure(json);
        }
        return text.toString();
    }

    private static Expression onText(Arguments arguments, DataType result) {
        if (arguments.type(0) != STRING && arguments.type(0) != VOID) {
            throw arguments.mismatch();
        }
        return arguments.call(result, arguments.allAs(STRING));
    }

    static <T> @Nullable T read(Text text, Function<JsonParser, @Nullable T> reader) {
        try (JsonParser json =
                JSON.createParser(ObjectReadContext.empty(), text.data(), text.start(), text.byteLength())) {
            return json.nextToken() == null ? null : reader.apply(json);
        } catch (JacksonException _) {
            return null;
        }
    }

    private static RowFunction field(Call call) {
        Prepared<JsonSkimmer> skimmer = new Prepared<>(
                call,
                1,
                name -> new JsonSkimmer(new Needle[] {new Needle(Text.of(name).data())}, new int[1], true));
        return row -> {
            if (!skimmer.of(row).select(row)) {
                row.setOrNull(read(row.text(0), json -> field(json, row.text(1).toString())));
            }
        };
    }

    /** The last value under a name that is not null: a string as it is, anything else as JSON. */
    private static @Nullable String field(JsonParser json, String name) {
        if (!json.isExpectedStartObjectToken()) {
            return null;
        }
        String found = null;
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            boolean wanted = json.currentName().equals(name);
            JsonToken value = json.nextToken();
            if (wanted && value != JsonToken.VALUE_NULL) {
                found = value == JsonToken.VALUE_STRING ? json.getString() : copy(json);
            } else {
                json.skipChildren();
            }
        }
        return found;
    }

    private static @Nullable Integer length(JsonParser json) {
        if (!json.isExpectedStartArrayToken()) {
            return null;
        }
        int length = 0;
        for (; json.nextToken() != JsonToken.END_ARRAY; length++) {
            json.skipChildren();
        }
        return length;
    }

    private static @Nullable List<Bytes> keys(JsonParser json) {
        if (!json.isExpectedStartObjectToken()) {
            return null;
        }
        List<Bytes> keys = new ArrayList<>();
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            keys.add(Bytes.of(json.currentName()));
            json.nextToken();
            json.skipChildren();
        }
        return keys;
    }
}
