/** The command line's entry point: runs a command, and turns its ending into an exit code. */
import { CommanderError } from 'commander';
import { isUserError } from '../../errors.ts';
import { errorCode } from '../files.ts';
import { createProgram } from './program.ts';
import { endProgress, say } from './terminal.ts';
import { describeFault } from './words.ts';

process.stdout.on('error', (error) => {
  // A reader such as `head` has all that it wants.
  if (errorCode(error) === 'EPIPE') process.exit(0);
  say(`Cannot write the results (${error.message}).`);
  process.exit(1);
});
// Training must not be lost for want of anyone to watch its progress.
process.stderr.on('error', () => undefined);

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof DOMException && error.name === 'NotReadableError') {
    say('A file changed while Bedside was reading it; let it finish saving, and try again.');
    process.exitCode = 2;
  } else if (isUserError(error)) {
    say(error.message);
    process.exitCode = 2;
  } else {
    say('Bedside failed unexpectedly:');
    describeFault(error).forEach(say);
    process.exitCode = 1;
  }
} finally {
  endProgress();
}
