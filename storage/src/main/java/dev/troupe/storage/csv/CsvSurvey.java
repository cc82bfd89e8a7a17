package dev.troupe.storage.csv;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.format.TypeGuess;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.text.Chunk;
import dev.troupe.storage.text.TextOptions;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One thread's share of inferring a schema: the files' names for their columns, and the types of their values. */
final class CsvSurvey extends CsvRecords {
    private final TextOptions options;
    private final boolean types;
    private final Map<String, List<String>> namesByFile = new HashMap<>();
    /** By {@link ColumnNames#key}. */
    private final Map<String, TypeGuess> guesses = new HashMap<>();

    private TypeGuess[] ofFields = {};

    CsvSurvey(CsvDialect dialect, TextOptions options, boolean types) {
        super(dialect);
        this.options = options;
        this.types = types;
    }

    /** The first file gives the names and their order. The others must have the same, in any order. */
    static StructType schema(List<FileIdentity> files, List<CsvSurvey> surveys) {
        Map<String, List<String>> namesByFile = new HashMap<>();
        surveys.forEach(survey -> namesByFile.putAll(survey.namesByFile));
        List<String> paths = files.stream()
                .map(FileIdentity::path)
                .filter(namesByFile::containsKey)
                .toList();
        List<String> names = paths.isEmpty() ? List.of() : namesByFile.getOrDefault(paths.getFirst(), List.of());
        Set<String> keys = keys(names);
        for (String path : paths) {
            List<String> others = namesByFile.getOrDefault(path, List.of());
            if (!others.equals(names) && !keys(others).equals(keys)) {
                throw new TroupeException(
                        ErrorCode.UNABLE_TO_INFER_SCHEMA,
                        "%s has the columns %s, and %s has %s. Read them apart, or give a schema of the columns that they share."
                                .formatted(paths.getFirst(), names, path, others));
            }
        }
        List<StructField> fields = new ArrayList<>();
        for (String name : names) {
            TypeGuess all = new TypeGuess(surveys.getFirst().options.style());
            surveys.forEach(survey -> all.include(survey.guess(name)));
            fields.add(new StructField(name, all.type()));
        }
        return new StructType(fields);
    }

    void examine(Chunk<CsvLayout> chunk) {
        List<String> names = chunk.layout().names();
        if (names.isEmpty() && dialect.header()) {
            return;
        }
        if (!names.isEmpty()) {
            namesByFile.put(chunk.path(), names);
        }
        ofFields = names.stream().map(this::guess).toArray(TypeGuess[]::new);
        start(chunk);
        while (types && nextRecord()) {
            String problem = raggedness();
            if (problem != null && !names.isEmpty() && options.mode() == TextOptions.Mode.FAILFAST) {
                throw chunk.malformed(line(), raggedColumn(), problem);
            }
        }
    }

    @Override
    void value(int column, char[] text, int from, int to) {
        ofFields[column].see(text, from, to);
    }

    @Override
    void noValue(int column) {}

    /** Blanks have said nothing. */
    @Override
    void retract(int column) {}

    private TypeGuess guess(String name) {
        return guesses.computeIfAbsent(ColumnNames.key(name), _ -> new TypeGuess(options.style()));
    }

    private static Set<String> keys(List<String> names) {
        return names.stream().map(ColumnNames::key).collect(Collectors.toSet());
    }
}
