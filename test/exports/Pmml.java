import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import org.pmml4s.model.Model;

/** Each line read names a folder. The line written is what its model.pmml makes of its rows.json, or an error. */
public class Pmml {
  public static void main(String[] arguments) throws IOException {
    var folders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String folder; (folder = folders.readLine()) != null; ) {
      try {
        var model = Model.fromPath(Path.of(folder, "model.pmml"));
        replies.println(model.predict(Files.readString(Path.of(folder, "rows.json"))));
      } catch (Exception error) {
        error.printStackTrace();
        replies.println("null");
      }
    }
  }
}
