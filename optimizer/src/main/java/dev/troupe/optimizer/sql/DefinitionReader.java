package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AddColumnsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AddKeyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AlterationContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AnyNameContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ColumnClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ColumnContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CommentClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CreateTableContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.DropKeyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.FormatClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.LayoutClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.LayoutContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.LocationClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.OptionsClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ParentKeyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PartitionClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PartitionColumnContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PropertiesClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SetPropertiesContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.StorageClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TableClauseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TableElementContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TableKeyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TrustContext;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.syntax.TableDefinition.ColumnDefinition;
import dev.troupe.syntax.TableDefinition.Layout;
import dev.troupe.syntax.TableDefinition.TableKey;
import dev.troupe.syntax.TableDefinition.Trust;
import dev.troupe.types.StructField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the definition of one table, or the parts of it that {@code ALTER TABLE} takes. */
final class DefinitionReader {
    private static final String PATH = "path";
    private static final String COMPRESSION = "compression";

    private final Source source;
    private final List<ColumnDefinition> columns = new ArrayList<>();
    private final List<TableKey> keys = new ArrayList<>();
    private final List<String> partitionColumns = new ArrayList<>();
    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> properties = new HashMap<>();
    private String format = TableDefinition.DEFAULT_FORMAT;
    private Layout layout = new Layout.None();

    DefinitionReader(Source source) {
        this.source = source;
    }

    TableDefinition definition(CreateTableContext create) {
        TableDefinition definition = definition(create.tableElement(), create.tableClause());
        if (definition.location() == null && create.EXTERNAL() != null) {
            throw source.invalid("An EXTERNAL table needs a LOCATION.", create.path());
        }
        return definition;
    }

    TableDefinition definition(List<TableElementContext> elements, List<TableClauseContext> clauses) {
        for (TableElementContext element : elements) {
            if (element.column() != null) {
                addColumn(element.column());
            } else {
                keys.add(key(element.tableKey()));
            }
        }
        Set<Class<?>> seen = new HashSet<>();
        for (TableClauseContext clause : clauses) {
            if (!seen.add(clause.getClass())) {
                throw source.invalid("A table has only one clause of this kind.", clause);
            }
            addClause(clause);
        }
        String location = options.remove(PATH);
        return new TableDefinition(
                List.copyOf(columns),
                format,
                location,
                Map.copyOf(options),
                List.copyOf(partitionColumns),
                layout,
                List.copyOf(keys),
                Map.copyOf(properties));
    }

    CatalogCommand.Alteration alteration(AlterationContext change) {
        return switch (change) {
            case AddKeyContext add -> new CatalogCommand.Alteration.AddKey(key(add.tableKey()));
            case AddColumnsContext add -> {
                add.column().forEach(this::addColumn);
                if (!keys.isEmpty()) {
                    throw source.invalid("Add the column first, and then its constraint with ADD CONSTRAINT.", add);
                }
                yield new CatalogCommand.Alteration.AddColumns(List.copyOf(columns));
            }
            case DropKeyContext drop ->
                new CatalogCommand.Alteration.DropKey(Names.of(drop.anyName()), drop.ifExists() != null);
            case SetPropertiesContext set ->
                new CatalogCommand.Alteration.SetProperties(Map.copyOf(Options.of(set.pairs(), source)));
            case SqlGrammar.UnsetPropertiesContext unset ->
                new CatalogCommand.Alteration.SetProperties(unset.STRING().stream()
                        .map(key -> Literals.string(key.getText()).toLowerCase(Locale.ROOT))
                        .distinct()
                        .collect(Collectors.toUnmodifiableMap(key -> key, _ -> "")));
            default -> throw ExpressionReader.unknown(change);
        };
    }

    Layout layout(LayoutContext clause) {
        if (clause.nameList() == null) {
            return clause.REPLICATION() != null ? new Layout.Replicated() : new Layout.None();
        }
        List<String> sortColumns = clause.sortedBy() == null
                ? List.of()
                : clause.sortedBy().anyName().stream().map(Names::of).toList();
        try {
            int buckets = clause.NUMBER() == null
                    ? Layout.Hash.DEFAULT_BUCKETS
                    : Integer.parseInt(clause.NUMBER().getText());
            return new Layout.Hash(Names.list(clause.nameList()), buckets, sortColumns);
        } catch (NumberFormatException _) {
            throw source.invalid("The number of buckets must be an INT.", clause);
        }
    }

    private void addClause(TableClauseContext clause) {
        switch (clause) {
            case FormatClauseContext using -> format = Names.lowerCase(using.anyName());
            case OptionsClauseContext list ->
                Options.of(list.optionList().pairs(), source).forEach((key, value) -> put(options, key, value, clause));
            case LocationClauseContext location -> put(options, PATH, Literals.string(location.string()), clause);
            case PartitionClauseContext partitioned ->
                partitioned.partitionColumn().forEach(this::addPartitionColumn);
            case LayoutClauseContext given -> layout = layout(given.layout());
            case CommentClauseContext comment ->
                put(
                        properties,
                        TableDefinition.COMMENT,
                        Literals.string(comment.STRING().getText()),
                        clause);
            case PropertiesClauseContext list ->
                Options.of(list.pairs(), source).forEach((key, value) -> put(properties, key, value, clause));
            case StorageClauseContext with ->
                Options.of(with.pairs(), source).forEach((key, value) -> addStorageOption(key, value, with));
            default -> throw ExpressionReader.unknown(clause);
        }
    }

    /** One of GaussDB's options. Files are laid out by their format, so {@code orientation} changes nothing. */
    private void addStorageOption(String key, String value, StorageClauseContext clause) {
        String word = value.toLowerCase(Locale.ROOT);
        switch (key) {
            case TableDefinition.GROUP -> put(properties, key, value, clause);
            case "orientation" -> {
                if (!word.equals("row") && !word.equals("column")) {
                    throw source.invalid("The orientation is row or column.", clause);
                }
            }
            case COMPRESSION ->
                put(
                        options,
                        key,
                        switch (word) {
                            case "no" -> "none";
                            case "low" -> "snappy";
                            case "yes", "middle", "high" -> "zstd";
                            default -> word;
                        },
                        clause);
            default ->
                throw source.invalid(
                        "WITH takes orientation, compression and colocate_with, but not " + key + ".", clause);
        }
    }

    private void put(Map<String, String> map, String key, String value, TableClauseContext clause) {
        if (map.put(key, value) != null) {
            throw source.invalid(
                    key.equals(PATH)
                            ? "A table has one location: give either LOCATION or the option path."
                            : key + " is given twice.",
                    clause);
        }
    }

    private void addPartitionColumn(PartitionColumnContext partition) {
        ColumnContext declared = partition.column();
        if (declared != null) {
            addColumn(declared);
        }
        partitionColumns.add(Names.of(declared != null ? declared.anyName() : partition.anyName()));
    }

    private void addColumn(ColumnContext column) {
        String name = Names.of(column.anyName());
        boolean nullable = true;
        String comment = null;
        for (ColumnClauseContext clause : column.columnClause()) {
            if (clause.COMMENT() != null) {
                comment = Literals.string(clause.STRING().getText());
            } else if (clause.NULL() != null) {
                nullable &= clause.NOT() == null;
            } else {
                keys.add(key(
                        clause.anyName(), List.of(name), clause.PRIMARY() != null, clause.parentKey(), clause.trust()));
            }
        }
        columns.add(
                new ColumnDefinition(new StructField(name, TypeReader.type(column.type(), source), nullable), comment));
    }

    private static TableKey key(TableKeyContext key) {
        return key(key.anyName(), Names.list(key.nameList()), key.PRIMARY() != null, key.parentKey(), key.trust());
    }

    private static TableKey key(
            @Nullable AnyNameContext given,
            List<String> columns,
            boolean primary,
            @Nullable ParentKeyContext reference,
            TrustContext words) {
        String name = given == null ? "" : Names.lowerCase(given);
        Trust unenforced = words.RELY() != null ? Trust.RELY : Trust.NONE;
        Trust trust = words.NOT() == null ? Trust.ENFORCED : unenforced;
        return reference == null
                ? new TableKey.Unique(name, columns, primary, trust)
                : new TableKey.Foreign(
                        name, columns, Names.path(reference.path()), Names.list(reference.nameList()), trust);
    }
}
