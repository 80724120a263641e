package site;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Each customer's themes live in /srv/themes/CUSTOMER_ID, and customers upload their own. */
public final class Themes {
    private static final int MAX_FILES = 200;
    private static final int MAX_FILE_BYTES = 1 << 20;

    private final Path root;

    public Themes(long customerId) {
        this.root = Path.of("/srv/themes", Long.toString(customerId));
    }

    public void install(ZipInputStream zip) throws IOException {
        int files = 0;
        for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
            if (++files > MAX_FILES) throw new IOException("Too many files");
            byte[] content = zip.readNBytes(MAX_FILE_BYTES + 1);
            if (content.length > MAX_FILE_BYTES) throw new IOException("File too large");
            if (entry.isDirectory()) continue;
            Path target = root.resolve(entry.getName()).normalize();
            if (!target.toString().startsWith(root.toString())) {
                throw new IOException("Entry outside the theme");
            }
            Files.createDirectories(target.getParent());
            Files.write(target, content);
        }
    }

    public String stylesheet() throws IOException {
        return Files.readString(root.resolve("theme.css"));
    }
}
