package dev.troupe.storage.json;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.text.JsonDecoder;
import dev.troupe.columnar.text.JsonShape;
import dev.troupe.columnar.text.JsonSyntax;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.text.Chunk;
import dev.troupe.storage.text.Entry;
import dev.troupe.storage.text.Faults;
import dev.troupe.storage.text.RecordParser;
import dev.troupe.storage.text.RowPrinter;
import dev.troupe.storage.text.TextFormat;
import dev.troupe.storage.text.TextOptions;
import dev.troupe.types.StructType;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonFactory;

/** Files of JSON objects: one on each line, or with {@code multiLine} laid out in any way. */
public final class JsonFormat extends TextFormat<JsonLayout> {
    private static final String MULTI_LINE = "multiLine";
    private static final String AS_STRINGS = "primitivesAsString";

    public JsonFormat(FileStore store, MemoryBudget budget) {
        super("json", store, budget);
    }

    @Override
    public List<String> readOptions() {
        return Stream.of(List.of(MULTI_LINE, AS_STRINGS), JsonSyntax.OPTIONS, TextOptions.NAMES)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<String> writeOptions() {
        return List.of(JsonPrinter.IGNORE_NULLS);
    }

    @Override
    public StructType inferSchema(List<FileIdentity> files, FormatOptions options) {
        JsonFactory factory = JsonSyntax.factory(options::flag);
        boolean strict = TextOptions.of(options).mode() == TextOptions.Mode.FAILFAST;
        JsonShape all = new JsonShape();
        survey(files, options, true, JsonShape::new, (shape, chunk) -> {
                    JsonRecords records = new JsonRecords(factory, chunk, strict);
                    Consumer<JsonParser> reader = shape::see;
                    while (records.read(reader) != JsonRecords.Outcome.END) {
                        // The shape has taken it.
                    }
                })
                .forEach(all::include);
        return all.type(options.flag(AS_STRINGS)) instanceof StructType columns ? columns : StructType.of();
    }

    @Override
    protected Opener<JsonLayout> opener(FormatOptions options, @Nullable StructType schema) {
        boolean multiLine = options.flag(MULTI_LINE);
        if (multiLine && options.flag("allowComments")) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE, "The options multiLine and allowComments cannot be used together.");
        }
        return (head, _) -> new JsonLayout(head.start(), multiLine);
    }

    @Override
    protected Entry entry(FormatOptions options) {
        return options.flag(MULTI_LINE) ? Entry.START : Entry.LINE;
    }

    @Override
    protected Function<BitSet, RecordParser<JsonLayout>> parsers(FormatOptions options, StructType schema) {
        JsonFactory factory = JsonSyntax.factory(options::flag);
        TextOptions text = TextOptions.of(options);
        // JSON's numbers are the same in every locale.
        return needed -> new Parser(
                factory,
                new JsonDecoder(schema, text.style().withPlainNumbers(), needed::get),
                text.mode() == TextOptions.Mode.FAILFAST);
    }

    @Override
    protected RowPrinter printer(FormatOptions options, StructType schema, OutputStream utf8) {
        return new JsonPrinter(options, schema, utf8);
    }

    private static final class Parser implements RecordParser<JsonLayout> {
        private final JsonFactory factory;
        private final JsonDecoder decoder;
        private final boolean strict;
        private @Nullable JsonRecords records;

        Parser(JsonFactory factory, JsonDecoder decoder, boolean strict) {
            this.factory = factory;
            this.decoder = decoder;
            this.strict = strict;
        }

        @Override
        public void start(Chunk<JsonLayout> chunk) {
            records = new JsonRecords(factory, chunk, strict);
        }

        @Override
        public Batch parse(int rows, Faults faults) {
            JsonRecords source = Objects.requireNonNull(records);
            Consumer<JsonParser> reader = decoder::add;
            decoder.truncate(0);
            for (int row = 0; row < rows; row++) {
                JsonRecords.Outcome outcome = source.read(reader);
                if (outcome == JsonRecords.Outcome.END) {
                    break;
                }
                faults.locate(row, source.line());
                if (outcome == JsonRecords.Outcome.MALFORMED) {
                    decoder.addNull();
                    faults.add(row, null, "it is not JSON");
                }
            }
            StructVector columns = (StructVector)
                    decoder.vector((row, path, complaint) -> faults.add(row, "`" + path + "`", complaint));
            return Batch.of(decoder.rows(), columns.fields());
        }
    }
}
