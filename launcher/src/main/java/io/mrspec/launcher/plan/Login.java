package io.mrspec.launcher.plan;

import io.mrspec.core.spec.SpecException;
import io.mrspec.launcher.job.GivenSettings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.UserGroupInformation.AuthenticationMethod;

/** Who the launcher and its jobs are to a cluster. */
public final class Login {
  private Login() {}

  /**
   * The secrets and tokens that a new job starts with: the caller's. It must share no others, since
   * YARN cancels a job's tokens when it ends.
   */
  public static Credentials credentialsFor(Request request) {
    return request.cluster().orElse(null) instanceof JobConf given
        ? new Credentials(given.getCredentials())
        : new Credentials();
  }

  /** Takes up the user's Kerberos ticket, if the cluster wants one and nobody has logged in. */
  static synchronized void to(JobConf conf) {
    if (SecurityUtil.getAuthenticationMethod(conf) == AuthenticationMethod.SIMPLE) {
      return;
    }
    try {
      if (!UserGroupInformation.isSecurityEnabled()) {
        replaceSimpleLogin(conf);
      }
      UserGroupInformation user = UserGroupInformation.getCurrentUser();
      if (conf.getCredentials().numberOfTokens() > 0 || !user.getTokens().isEmpty()) {
        // They were lent, as by a scheduler, and the next job needs them too.
        GivenSettings.replaceDefault(conf, MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
      }
    } catch (IOException e) {
      throw new SpecException("the Kerberos login failed (" + e.getMessage() + "); run kinit");
    }
  }

  /** Whether security is on, and this process has nothing to prove who it is. */
  static boolean lacksTicket() {
    try {
      UserGroupInformation user = UserGroupInformation.getLoginUser();
      return UserGroupInformation.isSecurityEnabled()
          && !user.hasKerberosCredentials()
          && user.getTokens().isEmpty();
    } catch (IOException e) {
      return true;
    }
  }

  private static void replaceSimpleLogin(Configuration conf) throws IOException {
    // Loading the file systems logs in. If another thread is at it, this waits for its end.
    FileSystem.getFileSystemClass("file", new Configuration(false));
    SecurityUtil.setConfiguration(conf);
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromSubject(null);
  }
}
