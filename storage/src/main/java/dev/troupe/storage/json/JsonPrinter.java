package dev.troupe.storage.json;

import dev.troupe.columnar.text.JsonEncoder;
import dev.troupe.columnar.text.JsonSyntax;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.text.RowPrinter;
import dev.troupe.storage.text.TextOptions;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/** Prints each row as a JSON object on a line of its own. */
public final class JsonPrinter implements RowPrinter {
    static final String IGNORE_NULLS = "ignoreNullFields";

    private final JsonEncoder encoder;
    private final OutputStream out;

    public JsonPrinter(FormatOptions options, StructType schema, OutputStream out) {
        this.out = out;
        encoder = new JsonEncoder(schema, TextOptions.of(options).style(), options.flag(IGNORE_NULLS, true));
    }

    @Override
    public void print(Batch batch) throws IOException {
        encoder.load(
                new StructVector(
                        IntStream.range(0, batch.width())
                                .mapToObj(batch::column)
                                .toList(),
                        null),
                batch.size());
        try (JsonGenerator json = JsonSyntax.DEFAULT.createGenerator(ObjectWriteContext.empty(), out)) {
            for (int row = 0; row < batch.size(); row++) {
                encoder.write(json, row);
                json.writeRaw('\n');
            }
        } catch (JacksonException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
    }
}
