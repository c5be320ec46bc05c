import '../src/app/jitless.ts';
import { expose } from 'comlink';
import { ProjectService } from '../src/app/project/service.ts';

expose(new ProjectService());
