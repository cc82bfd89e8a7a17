package dev.troupe.storage.text;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.store.NewFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Takes what a {@link RowPrinter} prints to a file, in the encoding and with the compression that were asked for. */
final class TextWriter implements FormatWriter {
    private final NewFile file;
    private final Charset encoding;
    private final OutputStream out;
    /** Null if the encoding is the printer's own. */
    private final @Nullable Writer recoder;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final RowPrinter printer;

    TextWriter(NewFile file, TextOptions options, Function<OutputStream, RowPrinter> printers) {
        this.file = file;
        encoding = options.encoding();
        try {
            out = options.gzip() ? new GZIPOutputStream(file.stream(), 1 << 14) : file.stream();
            recoder =
                    encoding.equals(StandardCharsets.UTF_8) ? null : new OutputStreamWriter(out, encoding.newEncoder());
            printer = printers.apply(recoder == null ? out : printed);
            printer.start();
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    @Override
    public void write(Batch batch) {
        try {
            printer.print(batch);
            recode();
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    @Override
    public void finish() {
        try (out;
                recoder) {
            recode();
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    @Override
    public void close() {}

    private void recode() throws IOException {
        if (recoder != null) {
            String text = printed.toString(StandardCharsets.UTF_8);
            printed.reset();
            try {
                recoder.write(text);
            } catch (CharacterCodingException e) {
                String lost = text.codePoints()
                        .mapToObj(Character::toString)
                        .filter(c -> !encoding.newEncoder().canEncode(c))
                        .findFirst()
                        .orElse("?");
                throw new TroupeException(
                        ErrorCode.FAILED_WRITE_FILE,
                        "The character '%s' does not exist in the encoding %s.".formatted(lost, encoding),
                        Origin.UNKNOWN,
                        e);
            }
        }
    }
}
