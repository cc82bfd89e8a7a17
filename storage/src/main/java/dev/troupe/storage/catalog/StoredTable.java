package dev.troupe.storage.catalog;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.storage.snapshot.FileTable;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.Constraint;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.storage.table.TableVersion;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.syntax.TableDefinition.TableKey;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A table of a {@link CatalogSnapshot}, or one that a statement is about to commit. */
public final class StoredTable {
    /** The column that {@link #withFileNumbers} adds. */
    public static final String FILE_NUMBER = "number of the file";

    private final TableName name;
    private final Manifests.Loaded loaded;
    private final CatalogSnapshot catalog;

    StoredTable(TableName name, Manifests.Loaded loaded, CatalogSnapshot catalog) {
        this.name = name;
        this.loaded = loaded;
        this.catalog = catalog;
    }

    public TableName name() {
        return name;
    }

    public TableDefinition definition() {
        return manifest().definition();
    }

    public StructType schema() {
        return definition().schema();
    }

    public boolean isManaged() {
        return definition().location() == null;
    }

    /** The directory of the table's files. */
    public String location() {
        return Objects.requireNonNullElseGet(
                definition().location(), () -> loaded.absolute(manifest().directory()));
    }

    /** Empty unless the table is managed. */
    public List<DataFile> files() {
        return manifest().files();
    }

    /** What the catalog knows of the table's state. A user's own files may change without it. */
    public TableVersion version() {
        return new TableVersion(manifest().id(), Long.toString(manifest().dataVersion()));
    }

    /** The table for a query. */
    public OpenTable open() {
        return open(ZoneId.systemDefault());
    }

    /** Like {@link #open()}, with the zone of timestamps that a user's own text files or directories give without one. */
    public OpenTable open(ZoneId zone) {
        return new OpenTable(this, loaded.snapshot(zone), constraints());
    }

    /** Some files as if they were all of this managed table, and with no constraints for a plan to rely on. */
    public Table over(List<DataFile> files) {
        // What a check is to find out must not be assumed of the columns either.
        Manifest manifest = manifest().withDefinition(definition().withColumnsOf(schema()));
        Manifests.Loaded part = loaded.with(manifest.withFiles(files).withSketches(null));
        return new OpenTable(new StoredTable(name, part, catalog), part.snapshot(ZoneOffset.UTC), List.of());
    }

    /** This managed table with one more column: the position in {@link #files} of the file that has the row. */
    public Table withFileNumbers() {
        List<StructField> columns = new ArrayList<>(schema().fields());
        columns.add(new StructField(FILE_NUMBER, Primitive.INT, false));
        FileSpec spec = new FileSpec(
                definition().format(), definition().options(), new StructType(columns), List.of(schema().size()));
        List<DataFile> numbered = new ArrayList<>();
        files().forEach(file -> numbered.add(new DataFile(
                file.identity(),
                file.rowCount(),
                List.of(new Literal((long) numbered.size(), Primitive.INT)),
                Split.NO_BUCKET)));
        return new FileTable(name.table(), loaded.open(spec, numbered));
    }

    /** This table as it would be under another definition. */
    public StoredTable redefined(TableDefinition definition) {
        return new StoredTable(
                name, loaded.with(manifest().withDefinition(Definitions.complete(name, definition, catalog))), catalog);
    }

    public TableLayout layout() {
        return manifest().spec().layout();
    }

    /** Where these columns are in the schema, however they are spelt. */
    public List<Integer> positions(List<String> columns) {
        return ColumnNames.positions(schema(), columns);
    }

    Manifest manifest() {
        return loaded.manifest();
    }

    Manifests.Loaded loaded() {
        return loaded;
    }

    private List<Constraint> constraints() {
        return definition().keys().stream()
                .filter(key -> key.trust() != TableDefinition.Trust.NONE)
                .<Constraint>map(key -> switch (key) {
                    case TableKey.Unique unique ->
                        new Constraint.Unique(key.name(), positions(key.columns()), unique.primary());
                    case TableKey.Foreign foreign -> {
                        StoredTable parent = catalog.require(TableName.of(foreign.parent(), name.schema()));
                        yield new Constraint.ForeignKey(
                                key.name(),
                                positions(key.columns()),
                                parent.manifest().id(),
                                parent.positions(foreign.parentColumns()));
                    }
                })
                .toList();
    }
}
