/** The project worker's whole interface, a member for each feature. The page and the engine call it. */
import { expose, proxy } from 'comlink';
import type { ProjectInfo } from '../../store/records.ts';
import { PhrasesService } from '../concepts/phrases/phrases-service.ts';
import { ConceptsService } from '../concepts/service/concepts-service.ts';
import { LexiconService } from '../concepts/service/lexicon-service.ts';
import { QuestionsService } from '../qa/lesson.ts';
import { ReviewService } from '../results/review-service.ts';
import { SweepRecords } from '../sweep/sweep-records.ts';
import { UnfinishedService } from '../train/unfinished-service.ts';
import { QueueService } from '../triage/service/queue-service.ts';
import { ReferralsService } from '../triage/service/referrals-service.ts';
import { SimilarService } from '../triage/service/similar-service.ts';
import { AnswersService } from '../use/answers-service.ts';
import { ConceptModelService } from '../concepts/model/model-service.ts';
import { LabellingService } from '../label/labelling-service.ts';
import { FeaturesService } from '../features/service/features-service.ts';
import { Jobs } from '../worker/jobs.ts';
import { holdForLife } from '../worker/lifeline.ts';
import { FilesService } from './files-service.ts';
import { Intake } from './intake.ts';
import { Library } from './library.ts';
import { NotesService } from './notes-service.ts';
import type { OpenProject } from './open-project.ts';
import { RunsService } from './runs-service.ts';
import { SettingsService } from './settings-service.ts';

export class ProjectService {
  /** Reading and writing files. Other calls do not wait for these. */
  private readonly jobs = new Jobs();
  private readonly project = (): OpenProject => this.library.current();

  readonly library = proxy(new Library());
  readonly intake = proxy(new Intake(this.library, this.jobs));
  readonly files = proxy(new FilesService(this.library, this.jobs));
  readonly notes = proxy(new NotesService(this.project, this.jobs));
  readonly labelling = proxy(new LabellingService(this.project));
  readonly phrases = proxy(new PhrasesService(this.project));
  readonly runs = proxy(new RunsService(this.project));
  readonly review = proxy(new ReviewService(this.project));
  readonly unfinished = proxy(new UnfinishedService(this.project, this.notes));
  readonly sweep = proxy(new SweepRecords(this.project, this.notes));
  readonly answers = proxy(new AnswersService(this.project, this.jobs));
  readonly referrals = proxy(new ReferralsService(this.project, this.jobs));
  readonly queue = proxy(new QueueService(this.project, this.jobs));
  readonly similar = proxy(new SimilarService(this.project, this.jobs));
  readonly concepts = proxy(new ConceptsService(this.project, this.jobs));
  readonly lexicons = proxy(new LexiconService(this.project, this.jobs));
  readonly conceptModel = proxy(new ConceptModelService(this.project));
  readonly questions = proxy(new QuestionsService(this.project));
  readonly features = proxy(new FeaturesService(this.project));
  readonly settings = proxy(new SettingsService(this.project));

  /** The first call. */
  start(lock: string, tab: string, project?: ProjectInfo): Promise<void> {
    this.library.resume(tab, project);
    return holdForLife(lock);
  }

  /** Answers the engine worker too, on this port. */
  serve(port: MessagePort): void {
    expose(this, port);
  }

  stop(): void {
    this.jobs.stop();
  }
}
