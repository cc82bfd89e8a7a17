package dev.troupe.runtime.code;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The classes of a loader that are in no jar: those of an IDE's output folder, or of a source file that {@code java}
 * has compiled in memory. Only what closures lead to is taken, since a folder on a class path may hold anything.
 */
public final class LooseClasses {
    private static final Pattern IN_DESCRIPTOR = Pattern.compile("L([^;<>()\\[\\s]++)[;<]");

    /** Equal classes make equal jars. */
    private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final Set<String> seen = new HashSet<>();

    /** Writes a jar of what {@code roots} lead to and earlier calls have not. It returns false if there is nothing. */
    public boolean writeJar(ClassLoader loader, Set<String> roots, Path jar) throws IOException {
        SortedMap<String, byte[]> files = new TreeMap<>();
        Deque<String> pending = new ArrayDeque<>();
        roots.forEach(name -> pending.add(name.replace('.', '/')));
        while (!pending.isEmpty()) {
            String file = pending.remove() + ".class";
            URL url = seen.add(file) && !file.startsWith("java/") ? loader.getResource(file) : null;
            if (url != null
                    && !url.getProtocol().equals("jrt")
                    && ClassPath.jarOf(url).isEmpty()) {
                try (InputStream in = url.openStream()) {
                    byte[] bytes = in.readAllBytes();
                    files.put(file, bytes);
                    addReferences(bytes, pending);
                }
            }
        }
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(ENTRY_TIME);
                out.putNextEntry(entry);
                out.write(file.getValue());
            }
        }
        return !files.isEmpty();
    }

    private static void addReferences(byte[] bytes, Collection<String> names) {
        for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
            if (entry instanceof ClassEntry type) {
                names.add(type.asInternalName());
            } else if (entry instanceof Utf8Entry text) {
                IN_DESCRIPTOR.matcher(text.stringValue()).results().forEach(match -> names.add(match.group(1)));
            }
        }
    }
}
