package dev.troupe.storage.csv;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.text.TextStyle;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.text.Entry;
import dev.troupe.storage.text.RecordParser;
import dev.troupe.storage.text.RowPrinter;
import dev.troupe.storage.text.TextFormat;
import dev.troupe.storage.text.TextOptions;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files of comma-separated values. */
public final class CsvFormat extends TextFormat<CsvLayout> {
    private static final String INFER_SCHEMA = "inferSchema";

    public CsvFormat(FileStore store, MemoryBudget budget) {
        super("csv", store, budget);
    }

    /** Quoted fields may always hold line breaks, whatever {@code multiLine} says. */
    @Override
    public List<String> readOptions() {
        return Stream.of(CsvDialect.NAMES, List.of(INFER_SCHEMA, "multiLine"), TextOptions.NAMES)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<String> writeOptions() {
        return CsvPrinter.NAMES;
    }

    @Override
    public StructType inferSchema(List<FileIdentity> files, FormatOptions options) {
        CsvDialect dialect = CsvDialect.of(options);
        TextOptions text = TextOptions.of(options);
        boolean types = options.flag(INFER_SCHEMA);
        return CsvSurvey.schema(
                files, survey(files, options, types, () -> new CsvSurvey(dialect, text, types), CsvSurvey::examine));
    }

    @Override
    protected Opener<CsvLayout> opener(FormatOptions options, @Nullable StructType schema) {
        CsvDialect dialect = CsvDialect.of(options);
        return (head, whole) -> new CsvLayout(head, whole, dialect, schema);
    }

    @Override
    protected Function<BitSet, RecordParser<CsvLayout>> parsers(FormatOptions options, StructType schema) {
        refuse(schema, DataType::isNested);
        CsvDialect dialect = CsvDialect.of(options);
        TextStyle style = TextOptions.of(options).style();
        return needed -> new CsvParser(dialect, style, schema, needed);
    }

    @Override
    protected RowPrinter printer(FormatOptions options, StructType schema, OutputStream utf8) {
        refuse(schema, type -> type.isNested() || type == Primitive.BINARY);
        return new CsvPrinter(options, schema, utf8);
    }

    @Override
    protected Entry entry(FormatOptions options) {
        return Entry.RECORD;
    }

    private static void refuse(StructType schema, Predicate<DataType> unfit) {
        for (StructField field : schema.fields()) {
            if (unfit.test(field.dataType())) {
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "The column `%s` is %s, which CSV cannot hold. Keep it there as a string, by to_json or base64."
                                .formatted(field.name(), field.dataType().sql()));
            }
        }
    }
}
